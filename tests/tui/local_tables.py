"""A choice to practise from, and following a lesson or a practice table by its actions."""

from functools import cache

from netcore.analysis.study.card_keys import CardKeys
from netcore.analysis.study.forks import ForkFinder
from netcore.platform.log_files import read_log
from tests.support.logs import fixture
from tests.tui.app.driver import until


@cache
def late_fork():
    """Return one of seat 0's last choices in a duel."""
    path = fixture("v2/terrible")
    finder, found = ForkFinder(CardKeys(path), 0), []
    read_log(path, lambda table, _: found.append(finder.look(table)))
    return list(filter(None, found))[-3]


async def practise_to_the_end(pilot):
    screen = pilot.app.screen
    presenter, game = screen.presenter, screen.presenter.game
    while await until(lambda: screen.shown.board.question or game.game.outcome) and game.topic:
        step = screen.shown.step
        move = presenter.practice._bot.choose(game.view)
        for id in game.actions_for(move):
            screen.choose(id, 0)
        assert screen.shown.step != step
