"""Members and hosts who lie, forge and flood."""

from dataclasses import replace
from random import Random

import pytest

from netcore.crypto.signing import Signer
from netcore.room import limits
from netcore.room.consent import COUNTDOWN
from netcore.room.ledger import pledge
from netcore.room.plan import Plan, PlannedBot
from netcore.room.statements import Statement, StatementKind
from netcore.room.status import Contact
from netcore.table.charter import Place, SeatKeys, SeriesGame
from tests.room.test_room import get_ready, play_one, start
from tests.support.room_sim import BOO, RoomSim

STRANGERS_KEYS = SeatKeys.draw(Random(1))
STRANGER = STRANGERS_KEYS.member("Moth", Signer(bytes(32)))


def with_places(proposal, *places):
    extra = len(places) - len(proposal.charter.places)
    return replace(
        proposal,
        charter=replace(proposal.charter, places=places),
        seat_members=(*proposal.seat_members, *[None] * extra),
        contact=(*proposal.contact, *[Contact()] * extra),
    )


def recharter(**changes):
    return lambda p: replace(p, charter=replace(p.charter, **changes))


TRICKS = {
    "other terms": recharter(terms=replace(BOO, turn_clock=0.001)),
    "an older protocol": recharter(protocol=2),
    "no room, so that it would not count": recharter(room=None),
    "another room": recharter(room=bytes(16)),
    "a series that there is not": recharter(series_game=SeriesGame(bytes(16), 1)),
    "a stranger": lambda p: with_places(p, *p.charter.places, Place(STRANGER, False, 2)),
    "a stranger under its own key": lambda p: replace(
        with_places(p, *p.charter.places, Place(STRANGER, False, 2)),
        seat_members=(*p.seat_members, p.seat_members[0]),
    ),
    "a bot that was not planned": lambda p: with_places(
        p, *p.charter.places, Place(STRANGER, True, 0)
    ),
    "older rules": recharter(rules_version=1),
    "a bot of its own on us": lambda p: with_places(p, *p.charter.places, Place(STRANGER, True, 1)),
    "a guest of its own on us": lambda p: with_places(
        p, *p.charter.places, Place(STRANGER, False, 1)
    ),
    "our cards kept by it": lambda p: with_places(
        p, p.charter.places[0], replace(p.charter.places[1], keeper=0)
    ),
    "us as its bot": lambda p: with_places(
        p, p.charter.places[0], Place(p.charter.places[1].member, True, 0)
    ),
}


def host_with(trick, bots=()):
    sim = RoomSim(plan=Plan(BOO, bots=bots))
    ada, ben = sim.gather(2)
    get_ready(sim, ben)
    honest = ada.room.gossip.publish

    def publish(said):
        if getattr(said, "proposals", None):
            said = replace(said, proposals=tuple(map(trick, said.proposals)))
        honest(said)

    ada.room.gossip.publish = publish
    ada.room.consent.consider = lambda *_: None  # or it would spoil the start by signing first
    start(sim)
    return sim, ben


@pytest.mark.parametrize("trick", [*TRICKS.values(), None], ids=[*TRICKS, "no trick"])
def test_a_host_gets_no_signature_for_a_table_that_was_not_agreed(trick):
    sim, ben = host_with(trick or (lambda proposal: proposal))
    assert sim.run(30, until=lambda: ben.seat is not None) == (trick is None)


@pytest.mark.parametrize("under_its_own_key", [False, True])
def test_a_host_cannot_seat_the_planned_bots_as_people_and_so_own_a_majority(under_its_own_key):
    def as_people(proposal):
        places = (Place(p.member, False, at) for at, p in enumerate(proposal.charter.places))
        seat_members = (
            key or (under_its_own_key and proposal.seat_members[0]) for key in proposal.seat_members
        )
        return replace(with_places(proposal, *places), seat_members=tuple(seat_members))

    bots = (PlannedBot("Moth", "easy"), PlannedBot("Newt", "easy"))
    for trick, signs in ((as_people, False), (lambda proposal: proposal, True)):
        sim, ben = host_with(trick, bots)
        assert sim.run(30, until=lambda ben=ben: ben.seat is not None) == signs


def test_a_host_cannot_skip_a_persons_countdown():
    sim, ben = host_with(lambda proposal: replace(proposal, countdown=False))
    assert not sim.run(COUNTDOWN - 0.5, until=lambda: ben.seat is not None)


def test_a_host_cannot_run_the_bot_that_a_member_offered():
    sim = RoomSim(plan=Plan(BOO, bots=(PlannedBot("Moth", "easy"),)))
    ada, ben = sim.gather(2)
    get_ready(sim, ben)
    (spare,) = ada.room.gossip.statuses[ben.key].ready.bots
    start(sim)
    sim.run(0.001)
    (proposal,) = ada.room.as_host.agenda.proposals
    changed = with_places(proposal, *proposal.charter.places[:2], Place(spare, True, 0))
    assert not ben.room.consent._is_safe(
        changed, ben.room.agenda.plan, ben.room.consent.offer("Ben")
    )


@pytest.mark.parametrize(
    "kind", [StatementKind.AGENDA, StatementKind.STATUS, StatementKind.CHAT, StatementKind.REMOVAL]
)
def test_a_statement_in_anothers_name_only_drops_the_link(kind):
    sim = RoomSim()
    ada, ben, eve = sim.gather(3)
    value = {
        StatementKind.AGENDA: replace(ada.room.agenda, title="Mine").wire(),
        StatementKind.STATUS: ada.room.gossip.statuses[eve.key].wire(),
        StatementKind.CHAT: "I resign",
        StatementKind.REMOVAL: ben.key,
    }[kind]
    number = ada.room.gossip.number + 9
    forged = replace(Statement.sign(eve.keys.signer, sim.id, kind, number, value), author=ada.key)
    eve.send(
        ben.key,
        ["facts", [forged.wire()]] if kind is StatementKind.REMOVAL else ["say", forged.wire()],
    )
    sim.run(0.5)
    assert sim.dropped == [(ben, eve)] and not ben.chat.lines
    assert (ben.room.agenda.title, ben.room.name_of(ada.key)) == ("Friday", "Ada")


def test_no_host_can_list_a_key_whose_owner_did_not_ask_them_to():
    sim = RoomSim()
    ada, eve = sim.gather(2)
    for_ada = pledge(STRANGERS_KEYS.signer, sim.id, ada.key, STRANGER)
    fact = eve.room.gossip.sign(StatementKind.ADMISSION, [STRANGER.wire(), 1, for_ada])
    eve.send(ada.key, ["facts", [fact.wire()]])
    sim.run(0.5)
    assert sim.dropped == [(ada, eve)] and len(ada.room.ledger.members) == 2


def test_whoever_seizes_the_room_is_named_and_can_seat_nobody():
    sim = RoomSim()
    ada, ben, eve = sim.gather(3)
    get_ready(sim, ben)
    eve.act(lambda room: room.take_over())
    sim.run(1)
    start(sim)
    sim.run(30)
    assert ben.notes[0] == ada.notes[0] == f"{eve.name} is the host now."
    assert not sim.signatures


def test_one_who_was_removed_cannot_come_back_under_a_new_key():
    sim = RoomSim()
    ada, ben, eve = sim.gather(3)
    sim.split(eve)
    ada.act(lambda room: room.admissions.remove(eve.key))
    sim.run(1)
    sock = sim.join(host=eve)
    sim.run(2)
    assert sock.key in sock.room.ledger
    sim.cut.clear()
    sim.run(20)
    assert ben.room.present == [ada.key, ben.key] and sock.key not in ben.room.ledger.admitted


def test_last_weeks_chat_cannot_be_played_back():
    sim = RoomSim()
    ada, ben, eve = sim.gather(3)
    old = ben.room.gossip.sign(StatementKind.CHAT, "I agree")
    for each in (ada, ben):
        each.save(), each.crash(), each.open()
    sim.run(8)
    eve.send(ada.key, ["say", old.wire()])
    sim.run(1)
    assert not ada.chat.lines and not sim.dropped


def test_a_flood_is_not_passed_on_and_holds_up_no_game():
    sim = RoomSim()
    ada, ben, eve = sim.gather(3)
    sim.cut.add(frozenset((ben, eve)))
    sim.run(2)
    carry, passed = sim.carry, []
    sim.carry = lambda a, b, frame: (passed.append(frame) if b is ben else 0, carry(a, b, frame))
    status = eve.room.gossip.statuses[eve.key]
    for number in range(300):
        for kind, value in (
            (StatementKind.CHAT, "spam"),
            (StatementKind.STATUS, replace(status, name=f"E{number}").wire()),
        ):
            eve.send(ada.key, ["say", eve.room.gossip.sign(kind, value).wire()])
        sim.run(0.003)
    sim.run(0.1)
    assert len(ada.chat.lines) < 15 and len(passed) < 2 * limits.STATEMENTS.burst
    assert play_one(sim, ben) == ["Ada", "Ben"]
