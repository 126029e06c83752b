"""Written by `make tune`. Each feature has a weight for each number of a situation."""

WEIGHTS = {
    "a_fairy": (0.794, -0.127, 0.484, 2.094),
    "a_known_hand": (-1.441, 0.392, 0.213, -1.261),
    "a_rival_nearly_out": (2.33, 0.086, -0.962, 0.271),
    "a_safe_play_now": (-0.568, 0.181, 1.225, 1.08),
    "a_seat": (0.0, -2.987, -0.393, 1.311),
    "a_true_card_and_no_fairy": (-0.16, 0.14, -0.591, 0.294),
    "more_fairies": (0.505, -0.156, 0.685, 0.0),
    "no_small_pile": (0.0, 0.368, 0.774, -0.495),
    "share_of_the_table": (0.0, 3.912, 4.461, -0.789),
    "to_play": (0.26, -0.078, -0.87, 0.491),
    "true_after_a_flip": (0.245, -0.084, -0.152, 0.002),
    "true_cards": (-0.47, 0.144, 2.155, 0.294),
    "wait": (-0.559, 0.183, 0.065, -0.658),
}

LYING = {
    "a_claim": (-1.572, 0.194, 0.814, 0.445),
    "a_known_liar": (-0.794, 0.161, 0.467, 0.535),
    "a_quiet_table": (0.257, 0.428, -0.171, 0.111),
    "few_rivals": (1.425, -1.051, 0.358, -1.298),
    "pile": (0.19, -0.199, 0.003, -0.133),
    "the_hard_bot_odds": (1.049, -0.487, -0.305, -0.24),
    "the_largest_pile": (-0.18, -0.607, -0.277, 0.152),
    "the_smallest_pile": (-0.017, -0.825, 0.377, 0.563),
}

CALIBRATION = {
    "a_choice": (-0.128, -0.058, -0.034),
    "the_search_odds": (0.921, -0.043, -0.005),
}
