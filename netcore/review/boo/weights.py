"""Written by `make tune`. Each asset has a weight for each number of a stage."""

WEIGHTS = {
    "a Fairy": (0.549, -0.097, 0.805, 0.663),
    "a known hand": (-0.962, 0.231, 0.52, -0.622),
    "a rival nearly out": (4.852, 0.279, -0.528, -2.687),
    "a safe play now": (-1.911, 0.652, 3.691, 0.537),
    "a seat": (0.0, -1.926, 2.4, 3.06),
    "a true card and no Fairy": (-0.811, 0.285, 1.341, -0.373),
    "more Fairies": (1.003, -0.275, -0.918, 0.0),
    "no small pile": (0.0, -0.092, -1.372, 0.217),
    "share of the table": (0.0, 2.378, 3.738, -2.555),
    "to play": (0.786, -0.284, -1.365, 0.183),
    "true after a flip": (0.349, -0.115, -0.412, 0.051),
    "true cards": (-0.297, 0.094, 1.44, -0.373),
    "wait": (-1.15, 0.352, 1.813, -1.555),
}

LYING = {
    "a claim": (-2.495, 0.836, 1.82, -0.079),
    "a known liar": (-0.632, 0.258, 0.702, 0.284),
    "a quiet table": (0.401, 0.333, -0.316, 0.266),
    "few rivals": (0.965, -0.235, -0.15, -2.45),
    "pile": (0.305, -0.177, 0.248, 0.037),
    "the hard bot's odds": (1.036, -0.445, -0.309, -0.215),
    "the largest pile": (-0.173, 0.003, -0.271, -0.001),
    "the smallest pile": (1.489, -1.29, -0.054, 0.745),
}

SOBERING = {
    "a choice": (0.0,),
    "the search's odds": (1.0,),
}
