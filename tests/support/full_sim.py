"""A simulated room whose tables are played by real nodes, so that real logs make its score."""

from random import Random
from unittest.mock import patch

from netcore.node.local_seats import PlayStyle
from netcore.room.status import Activity
from netcore.table.charter import SignedCharter
from tests.support import world
from tests.support.bots import bot_for
from tests.support.room_sim import RoomSim
from tests.support.summaries import summary_of

PACED = PlayStyle(auto="any", auto_delay=0.5, pauses=False)


class FullSim(RoomSim):
    def __init__(self, plan):
        self.charters = []
        super().__init__(plan=plan)

    def sit(self, person, charter):
        person.room.consent.sat_down()
        if charter not in self.charters:
            self.charters.append(charter)

    def begin(self, *ready):
        """Make these people ready, and return the charter of the table that the host starts."""
        for person in ready:
            person.act(lambda room: room.set_ready(True))
        self.run(1)
        before = len(self.charters)
        self.hosts[0].act(lambda room: room.as_host.start(self.now))
        assert self.run(60, until=lambda: len(self.charters) > before)
        self.run(1)
        return self.charters[before]

    def table(self, charter, seed=0, level="normal"):
        keys = [key for _, key in sorted(self.seat_keys[charter.game_id].items())]
        signed = SignedCharter(charter, [charter.sign(key) for key in keys])
        bot = bot_for(charter.terms.game, level, Random(seed))
        people = len(charter.people(charter.seats))
        with patch.object(world, "make_charter", lambda *_, **__: (signed, keys)):
            return world.World(charter.terms, people, seed, style=PACED, bot=lambda _: bot)

    def get_up(self, person, table, seat):
        """Leave the table with the log of that seat, and give it time to reach the others."""
        person.hand_in(summary_of(table.logs[seat].read()))
        person.act(lambda room: room.go(Activity.IDLE))
        self.run(3)
