"""Real clients in virtual time, brought to the moment at which a test of the app begins."""

import asyncio
from dataclasses import replace

from netcore.client import flows
from netcore.client.scenes import RoomScene, TableScene, is_playing
from netcore.formats.report import Participant, Report, Status
from netcore.games.boo.events import Played, Verdict
from netcore.table.terms import Terms
from tests.support.sessions import PATIENCE, ending, scene
from tests.tui.app.driver import Game, player

SLOW_BOO = Terms("boo", {"length": "short"}, window=600, turn_clock=0)


def window():
    return Game("boo").play_until(lambda view: view.prompt.topic == "boo")


def with_people(game, **changes):
    return game.scene(**{"players": tuple(map(player, game.names)), "solo": False, **changes})


def ending_of(game, status=Status.FINISHED, *, rematch=False, **report):
    """Return an ending for a `Game`. If it is over, its winner wins, unless `report` differs."""
    outcome = game.view().game.outcome
    players = tuple(Participant(name, "", False, seat) for seat, name in enumerate(game.names))
    won = Report(status, players=players, winner_seat=outcome.winner if outcome else None)
    return game.ending(replace(won, **report), rematch)


def is_asked(session, topic):
    table = session.scene
    return isinstance(table, TableScene) and table.ask and table.view.prompt.topic == topic


def events_of(session, kind):
    return [event for event in session.scene.view.history if isinstance(event, kind)]


def shouts(session):
    return sum(each.shouter == session.scene.view.seat for each in events_of(session, Verdict))


def last_play(session):
    return events_of(session, Played)[-1]


def said(session):
    return [line.text for line in session.scene.chat if line.name]


async def play_until(sessions, condition):
    """Everyone makes their first legal move, which in a race is to pass."""
    async with asyncio.timeout(PATIENCE):
        while not condition():
            for each in sessions:
                if is_playing(table := each.scene) and table.ask:
                    moves = table.view.moves()
                    is_a_throw = table.view.prompt.topic == "throw"  # like throws would never end
                    each.move(table.ask.step, moves[table.view.seat if is_a_throw else 0])
            await asyncio.sleep(0.05)


async def start_game(evening, *friends, terms=SLOW_BOO, **how):
    """Return Ada's session and her friends', all at a table in her room."""
    everyone = await evening.gather(*friends, terms=terms, **how)
    everyone[0].room.start()
    for each in everyone:
        await scene(each, TableScene)
    return everyone


async def with_friends(evening, topic, *friends, **how):
    """Like `start_game`, and play until Ada has such a choice to make."""
    everyone = await start_game(evening, *friends, **how)
    await play_until(everyone, lambda: is_asked(everyone[0], topic))
    return everyone


async def with_bots(evening, topic, bots=3, terms=SLOW_BOO, **how):
    """Return Ada's session, once she has such a choice to make against bots."""
    ada = evening.start("Ada", flows.play(terms, bots, "easy"), **how)
    await play_until([ada], lambda: is_asked(ada, topic))
    return ada


async def win_by_resignation(winner, *others):
    """End the game at which they sit, and bring them all back to the room."""
    for each in others:
        await each.resign()
        await asyncio.sleep(1)
    for each in (winner, *others):
        await ending(each)
        each.go_back()
        await scene(each, RoomScene)
