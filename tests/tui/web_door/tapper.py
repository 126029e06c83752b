"""A guest's real front end in this process, and someone who taps on it at random.

For a longer run than the test's: python -m tests.tui.web_door.tapper FIRST_SEED COUNT
"""

import asyncio
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from netcore.client import flows
from netcore.client.scenes import RoomScene, TableScene
from netcore.platform.home import Home
from netcore.room.plan import Format
from netcore.table.terms import Terms
from tests.support.phones.strategy import next_action
from tests.support.sessions import ANY_PORT, scene, someone
from tests.tui.shortcuts.patches import shortcuts
from tui import web_guest
from tui.guests.config import Purpose, WebGuestConfig
from tui.web.frames import Tap
from tui.web.front_end import DISMISS, WebFrontEnd
from tui.wiring import new_workers

GAMES = (Terms("terrible", turn_clock=0), Terms("boo", {"length": "short"}, turn_clock=0))
ODD = ("", " ", "0", "1", "3", "-1", "9" * 4000, "²", "1.5", "Ada", "Bob", "<b>{x}", "\x1b\n\u202e")
FIRST_GAME = 5  # turns, after which it is given up. With fewer, there may be nothing to review
VALUES = ("text", "to", "name", "shape", "colour")
LEADS_TO = {"ready": "result", "review": "practice", "table": "choice", "practise": "practice"}
LEADS_TO |= {"result": "replay", "replay": "replay", "name": "form", "score": "score"}


class Tapper:
    """Taps anything that is on offer or ever was, except what would end the evening."""

    def __init__(self, seed):
        self.chance, self.seen, self.lines = Random(seed), Counter(), []
        self.screen, self._earlier, self._turns = None, [], set()

    def hear(self, line):
        self.lines.append(line)
        if screens := json.loads(line).get("screens"):
            self.screen = screens[-1]
            if self.screen["shown"].get("your_turn"):
                self._turns.add(self.screen["shown"]["step"])

    def next_tap(self):
        chance, screen, shown = self.chance, self.screen, self.screen["shown"]
        self.seen[kind := screen["kind"]] += 1
        if self._earlier and chance.random() < 0.1:
            return chance.choice(self._earlier[-chance.choice((1, 50)) :])
        if self._earlier and chance.random() < 0.05 and kind not in ("question", "waiting"):
            return chance.choice(self._earlier)._replace(screen=screen["id"], step=shown["step"])
        ids = [action["id"] for action in shown["actions"]]
        if kind == "waiting" or (kind == "question" and "Leave for" in shown["title"]):
            ids = []
        elif kind == "question" or (kind in ("table", "result") and "room" in ids):
            ids = [id for id in ids if id != "leave"]
        ids = [*ids, DISMISS]
        action = chance.choices(ids, [self._weight(id) for id in ids])[0]
        if kind == "table" and chance.random() < 0.7:
            action = "play_on" if "play_on" in ids else next_action(shown) or DISMISS
        names = (*VALUES, *(field["id"] for field in shown.get("fields", ())))
        values = {name: chance.choice(ODD) for name in names if chance.random() < 0.15}
        if kind == "welcome" and chance.random() < 0.2:
            values = {"name": "Bob", "shape": "1", "colour": "2"}
        tap = Tap(screen["id"], shown["step"], action, values)
        self._earlier += [tap] * (action != "leave")
        return tap

    def _weight(self, action):
        """Favour the way to a screen that has not been seen, and seldom give up a game."""
        if action in LEADS_TO:
            return 3 if self.seen[LEADS_TO[action]] else 20
        if action == "leave" and self.screen["kind"] == "practice":
            return 5
        if action == "resign" and not self.seen["result"]:
            return 50 * (len(self._turns) > FIRST_GAME)
        return 0.1 if action in ("resign", "block", "room", "rematch") else 1


async def keep_hosting(session):
    """Start a game whenever one can start, and go straight back to the room after it."""
    async for shown in session.scenes():
        if isinstance(shown, TableScene) and shown.ending:
            session.go_back()
        elif isinstance(shown, RoomScene) and not shown.countdown:
            if not shown.players[shown.you].ready:
                session.room.set_ready(True)
            elif shown.can_start and any(each.kept_by and each.ready for each in shown.players):
                session.room.start()


async def tap_through(folder, seed, is_enough):
    """Return the tapper, once it has had enough. Raises whatever the front end does."""
    terms, format_ = GAMES[seed % 2], Format.parse("first-to:1") if seed % 4 == 2 else None
    hosting = flows.Hosting(listen=ANY_PORT, bots=seed % 2, level="easy", series=format_)
    host = someone(folder, "Ada", auto="easy").start(flows.host(terms, hosting))
    tapper, home = Tapper(seed), Home(folder / "guest")
    await scene(host, RoomScene, lambda room: room.invites)
    invite, key = str(host.invitation.local), host.invitation.key.hex()
    how = (invite, key, host.door_pass, "en", str(ANY_PORT), None, str(home.path), "Ada", [])
    config = WebGuestConfig(Purpose.JOIN, "", *how)
    facts = (str(folder), ANY_PORT.host, host.invitation.local.words, host.door_pass, key)
    try:
        async with (
            WebFrontEnd(home, new_workers(), tapper.hear).running() as front_end,
            asyncio.TaskGroup() as tasks,
        ):
            hosts = tasks.create_task(keep_hosting(host))
            plays = tasks.create_task(web_guest._play(front_end, config, home))
            while not is_enough(tapper):
                await asyncio.sleep(tapper.chance.choice((0, 0.001, 0.01)))
                assert not plays.done(), tapper.lines[-2:]
                if tapper.screen:
                    front_end.tap(tapper.next_tap())
                if tapper.seen["practice"] and tapper.chance.random() < 0.02:
                    front_end._owner.session.rematch()  # the scene changes under whatever is open
            hosts.cancel()
            plays.cancel()
    finally:
        await host.close()
    for fact in facts:
        assert not (lines := [line for line in tapper.lines if fact in line]), (fact, lines[0])
    return tapper


async def soak(seed):
    bugs = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: bugs.append(context))
    with tempfile.TemporaryDirectory() as folder:
        tapper = await tap_through(Path(folder), seed, lambda tapper: tapper.seen.total() > 2500)
    assert not bugs, bugs
    print(seed, dict(tapper.seen), flush=True)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    with shortcuts():
        for seed in range(first, first + count):
            asyncio.run(soak(seed))
