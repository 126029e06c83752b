from netcore.catalog import GAMES, make_bot


def bot_for(key, level, rng, **how):
    """For the newest rules of a game."""
    return make_bot(GAMES[key], level, rng, **how)
