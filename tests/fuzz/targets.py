"""What the fuzzer drives. Each target takes any bytes, and may only refuse them as Malformed.

Signatures and checksums would refuse nearly all of a fuzzer's input, so the targets also sign and
frame what they are given, as a dishonest player or a forger of logs would.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from types import SimpleNamespace

from netcore.client.series_scene import series_score
from netcore.codec import decode, encode
from netcore.crypto.proofs import FalseProof
from netcore.errors import Malformed, Problem
from netcore.formats.framing import ROOM_MAGIC, Records
from netcore.formats.log import record_of
from netcore.formats.report import Status
from netcore.formats.room_summary import RoomSummary
from netcore.link.invite_key import InviteKeys
from netcore.link.lobby import Roster
from netcore.link.refusals import unless_refused
from netcore.link.routes import Routes
from netcore.link.streams import MAX_PLAIN_FRAME, read_frame
from netcore.room import format2
from netcore.room.consent import PlayerKind
from netcore.room.judging import judge
from netcore.room.log_summary import LogSummary
from netcore.room.memory import recall, remember
from netcore.room.plan import Format, Plan, PlannedBot
from netcore.room.room import Room
from netcore.room.statements import StatementKind
from netcore.table.charter import SignedCharter
from netcore.table.messages import MAX_BODY, Message, MessageKind
from netcore.table.rounds import Violation
from netcore.table.terms import Terms
from tests.support.fast_group import fast_group
from tests.support.processes import ROOT
from tests.support.room_sim import DUEL, RoomSim
from tests.support.summaries import summary_of
from tests.support.tables import Solitaire, log_bytes, read_bytes
from tests.support.world import World

TERMS = Terms("tiny", {"cards": "yes"})
KINDS = list(MessageKind)
USES_OF_A_ROOM = 300  # before a fresh one, since a cheat can take a room apart


@cache
def finished():
    return Solitaire(TERMS, 2).finish()


@cache
def _loop():
    return asyncio.new_event_loop()


@cache
def _node():
    world = World(TERMS, 2).run(limit=0.1)
    world.carry = lambda *frame: None
    return world, world.nodes[0]


@cache
def _paused(step):
    return Solitaire(TERMS, 2).until(lambda table: table.step.number == step)


def _is_heard(table, body):
    with suppress(Malformed, FalseProof, Violation):
        return 1 in table.step.speakers and table.play.round.hear(table.speaker(1), decode(body))


def frames(data):
    async def read():
        reader = asyncio.StreamReader()
        reader.feed_data(data)
        reader.feed_eof()
        stream = SimpleNamespace(read=reader.readexactly)
        assert len(await read_frame(stream, MAX_PLAIN_FRAME)) <= MAX_PLAIN_FRAME

    with suppress(Malformed, EOFError):
        _loop().run_until_complete(read())
    with suppress(Malformed):
        frame = decode(data)
        world, node = _node()
        world.now += 1
        for parse in (
            Roster.read,
            SignedCharter.read,
            Routes.read,
            unless_refused,
            partial(node.receive, 1),
        ):
            with suppress(Malformed, Problem):
                parse(frame)
        assert not node.table.charges


def messages(data):
    with suppress(Malformed):
        Message.read(finished().signed.charter, decode(data))
    if not 2 <= len(data) <= MAX_BODY:
        return
    step, kind, body = data[0] % len(finished().table.steps), KINDS[data[1] % len(KINDS)], data[2:]
    paused = _paused(step)
    message = replace(paused.sign(1, 0, kind), body=body)
    if not (message.vote or message.leave or _is_heard(paused.table, body)):
        paused.table.accuse((message,))
        paused.table.evidence.clear()
        paused.table.charges.clear()
        return
    play = _paused.__wrapped__(step)  # it will change the table, and a fresh one is slow to make
    play.table.admit(message)
    if not play.table.ended and not play.table.evidence:
        play.step()
    assert {charge.seat for charge in play.table.charges} <= {1}


def logs(data):
    assert read_bytes(data).report.status is not Status.CHEATING
    with suppress(Malformed, IndexError):
        records = finished().records[: data[0] % len(finished().records)]
        reading = read_bytes(log_bytes([*records, decode(data[1:])]))
        assert reading.report.status is not Status.CHEATING
        if reading.report.status is not Status.CORRUPT:
            logs = (summary_of(finished().records), LogSummary.of(reading.table))
            players = (seat.fingerprint for seat in logs[0].seats)
            assert judge(dict(zip(players, logs, strict=True)), "").winner == logs[0].winner


class _RoomInSeries:
    """A room in mid-series, and all that one of its members has sent to the host."""

    def __init__(self):
        plan = Plan(DUEL, Format.parse("round-robin"), bots=(PlannedBot("Moth", "easy"),))
        self.sim = sim = RoomSim(plan=plan)
        self.frames, self.used, carry = [], 0, sim.carry
        sim.carry = lambda one, other, frame: (self.frames.append(frame), carry(one, other, frame))
        self.host, self.guest, self.cheat = sim.gather(3)
        for person in sim.running:
            person.act(lambda room: room.set_ready(True))
        sim.run(1)
        self.host.act(lambda room: room.as_host.start(sim.now))
        self.cheat.room.say("hello")
        sim.run(30, until=lambda: sim.results)
        self.series = self.host.progress.series.wire()
        sim.run(1)
        sim.carry = lambda one, other, frame: encode(frame)


@cache
def _room_in_series():
    with fast_group():
        return _RoomInSeries()


def rooms(data):
    """A frame from a member; a statement that they sign; and a saved room's record."""
    with suppress(Malformed), fast_group():
        value, kind = decode(data[1:]), list(StatementKind)[data[0] % len(StatementKind)]
        if (scene := _room_in_series()).used >= USES_OF_A_ROOM:
            _room_in_series.cache_clear()
            scene = _room_in_series()
        scene.used += 1
        cheat, before = scene.cheat, scene.host.scoreboard
        said = cheat.room.gossip.sign(kind, value).wire()
        for victim in (scene.host, scene.guest):
            listed = (
                ["facts", [said]],
                ["logs", [[said, [0]]]],
                ["series", scene.series, [said]],
            )
            for frame in (value, ["say", said], *listed):
                _take(victim.room, cheat.key, frame)
        assert scene.host.scoreboard == before
        with suppress(Malformed):
            RoomSummary.read(value, 2 + data[0] % 2)
        with suppress(Malformed):
            InviteKeys.read(value)
        keys, ports = scene.guest.keys, scene.guest.room.ports
        room = Room(scene.sim.id, keys, cheat.identity, "Ben", PlayerKind.PERSON, ports)
        with suppress(Malformed):
            recall(room, format2.migrate([value], 0) if data[0] % 2 else [value])
        room.debts.work({}, 0, 0)
        room.scoreboard(), room.unfinished(), list(remember(room))


def _take(room, peer, frame):
    with suppress(Malformed):
        room.receive(peer, frame)
    try:
        room.work()
        room.gossip.log_index.offers.next_want(), room.unfinished()
        room.names(), room.tables(), room.gossip.stranded_without(room.me)
        book = room.gossip.series
        [series_score(room, book.progress(name)) for name in list(book.records)]
    except Malformed as error:  # past the parsers, it is a fault of our own
        raise AssertionError from error


def _owed():
    return replace(summary_of(finished().records[:6]), room=_room_in_series().sim.id)


def _room_seeds():
    scene = _room_in_series()
    shapes = {}  # the longest of each
    for frame in [*scene.frames, *remember(scene.host.room)]:
        listed = frame[1] if frame[0] in ("facts", "hello") else frame[1:] * (frame[0] == "say")
        if frame[0] == "logs":
            listed = [statement for statement, _ in frame[1]]
        shapes[frame[0], 0] = max(shapes.get((frame[0], 0), b""), b"\0" + encode(frame), key=len)
        for kind, _, _, body, _ in listed:
            seed = bytes([list(StatementKind).index(StatementKind(kind))]) + body
            shapes[kind, len(body) // 300] = seed
    saved = [b"\0" + encode(["log", [scene.host.log_index.me, _owed().wire(), [], 0]])]
    with (ROOT / "tests/fixtures/v2/friday.room").open("rb") as file:
        saved += [b"\1" + encode(record) for record in Records(file, ROOM_MAGIC)]
    return [
        *shapes.values(),
        *saved,
        bytes([list(StatementKind).index(StatementKind.REMOVAL)]) + encode(bytes(32)),
    ]


def seeds(target):
    if target is rooms:
        yield from _room_seeds()
        return
    game = finished()
    said = [message for step in game.table.steps for message in step.said.values()]
    if target is logs:
        yield log_bytes(game.records[:3])
        yield from (bytes([index]) + encode(record) for index, record in enumerate(game.records))
        yield bytes([4]) + encode(record_of("open", game.table.steps[3].record[:1]))
    elif target is messages:
        yield encode(said[0].wire())
        yield from (bytes([m.step, KINDS.index(m.kind)]) + m.body for m in said)
        yield bytes([3, KINDS.index(MessageKind.MOVE)]) + encode("claim")
        yield bytes([3, KINDS.index(MessageKind.VOTE)]) + encode([0, [0]])
        yield bytes([3, KINDS.index(MessageKind.LEAVE)]) + encode([3, [[2, 0]]])
    else:
        charter = game.signed.charter
        yield encode(Roster(TERMS, charter.places, 4, False, 0).wire())
        yield encode(game.signed.wire())
        keys = {0: charter.places[0].member.seat_key}
        yield encode([0, [], [], [], [], [], [[["https://a.example"]], list(keys.items()), []]])
        yield encode([1, [["::1", 1]], [], [["a.example", 2]], [[1, [["192.0.2.7", 3]]]], []])
        yield encode(["head", 0, charter.game_id, b"", [0], []])
        yield encode(["clock", 0, 5_000])
        yield encode(["aside", [1, 5, 1, 300_000, 0], bytes(64)])
        yield encode(["probe", 0, 3, charter.game_id])
        yield encode(["say", said[0].wire()])
        yield encode(["evidence", [said[0].wire(), said[1].wire()]])
        yield encode(["no", "full"])


TARGETS = {target.__name__: target for target in (frames, messages, logs, rooms)}
