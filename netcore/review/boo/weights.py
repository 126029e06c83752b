"""Written by `make tune`. Each asset has a weight for each number of a stage."""

WEIGHTS = {
    "a Fairy": (0.781, -0.165, 0.703, 1.101),
    "a known hand": (-1.067, 0.278, 0.187, -0.784),
    "a rival nearly out": (4.182, 0.564, -0.937, -2.0),
    "a safe play now": (-1.837, 0.599, 3.969, 0.094),
    "a seat": (0.0, -2.776, 2.067, 2.67),
    "a true card and no Fairy": (-0.332, 0.122, 0.318, -0.198),
    "more Fairies": (-0.051, 0.146, 0.667, 0.0),
    "no small pile": (0.0, 0.233, -0.005, -0.035),
    "share of the table": (0.0, 2.364, 0.969, -2.233),
    "to play": (0.582, -0.204, -1.105, 0.208),
    "true after a flip": (0.335, -0.109, -0.396, 0.149),
    "true cards": (-0.455, 0.146, 1.715, -0.198),
    "wait": (-1.411, 0.431, 1.862, -1.642),
}

LYING = {
    "a claim": (-2.487, 0.959, 1.245, 0.231),
    "a known liar": (-0.619, 0.236, 0.488, 0.382),
    "a quiet table": (0.391, 0.244, -0.229, 0.278),
    "few rivals": (1.067, 0.464, 0.009, -2.983),
    "pile": (0.319, -0.382, 0.269, 0.03),
    "the hard bot's odds": (1.022, -0.427, -0.293, -0.233),
    "the largest pile": (-0.211, -0.39, -0.496, 0.227),
    "the smallest pile": (1.403, -1.71, -0.198, 0.815),
}

SOBERING = {
    "a choice": (-0.15, -0.175, -0.367),
    "the search's odds": (0.873, -0.046, -0.207),
}
