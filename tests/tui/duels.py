"""Duels that have come to a chosen moment."""

from tests.tui.app.driver import Game

TOPICS = ["play", "discard", "summon", "revive", "banish", "salvage", "seek", "sabotage", "divine"]


def duel_where(wanted):
    for seed in range(200):
        game = Game("terrible", seed)
        while game.view().prompt and not wanted(game.view()):
            game.move()
        if game.view().prompt:
            return game
    raise AssertionError("no duel came to that")


def duel_asking(topic):
    return duel_where(lambda view: view.prompt.topic == topic and len(view.moves()) > 1)
