"""Written by `make tune`. Each asset has a weight for each number of a stage."""

WEIGHTS = {
    "a Fairy": (0.549, -0.097, 0.805, 0.663),
    "a known hand": (-0.962, 0.231, 0.520, -0.622),
    "a rival nearly out": (4.852, 0.279, -0.528, -2.687),
    "a safe play now": (-1.911, 0.652, 3.691, 0.537),
    "a seat": (0.000, -1.926, 2.400, 3.060),
    "a true card and no Fairy": (-0.811, 0.285, 1.341, -0.373),
    "more Fairies": (1.003, -0.275, -0.918, 0.000),
    "no small pile": (0.000, -0.092, -1.372, 0.217),
    "share of the table": (0.000, 2.378, 3.738, -2.555),
    "to play": (0.786, -0.284, -1.365, 0.183),
    "true after a flip": (0.349, -0.115, -0.412, 0.051),
    "true cards": (-0.297, 0.094, 1.440, -0.373),
    "wait": (-1.150, 0.352, 1.813, -1.555),
}

LYING = {
    "a claim": (0.744, -1.634, 0.327),
    "the hard bot's odds": (0.937, -0.305, -0.107),
}
