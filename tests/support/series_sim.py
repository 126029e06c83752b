"""Series in a simulated room."""

from netcore.room.consent import PlayerKind
from netcore.room.plan import Format, Plan, PlannedBot
from netcore.room.status import SeriesPart
from tests.support.room_sim import DUEL, RoomSim


def series(
    format_, people, terms=DUEL, bots=(), winner=None, player_kind=PlayerKind.PERSON, door_guests=0
):
    """Return the simulation, once everyone has entered the series."""
    listed, players = (
        tuple(PlannedBot(name, "easy") for name in bots),
        people * (player_kind is PlayerKind.BOT),
    )
    sim = RoomSim(plan=Plan(terms, Format.parse(format_), players, listed), player_kind=player_kind)
    sim.choose_winner, sim.game_time = winner or (lambda charter: 0), lambda: 10
    sim.gather(people, player_kind)
    for _ in range(door_guests):
        sim.join(door_guest=True)
    if player_kind is PlayerKind.PERSON:
        sim.run(2)
        for person in sim.running:
            person.act(lambda room: room.set_ready(True))
        sim.run(1)
        sim.founder.act(lambda room: room.as_host.start(sim.now))
    assert sim.run(5, until=lambda: all(person.room.series.playing for person in sim.running))
    for person in sim.running:
        person.save()
    sim.run(0.5)
    return sim


def agree_to_forfeits(sim):
    for person in sim.running:
        person.act(lambda room: room.series.agree_to_forfeits())


def finish(sim, *, agreeing=True):
    """Play to the end, agreeing to any forfeit, and return the standings that all share."""

    def is_over():
        return all(person.room.series.part is SeriesPart.NONE for person in sim.running)

    for _ in range(100):
        if sim.run(10, until=is_over):
            break
        agreeing and agree_to_forfeits(sim)
    sim.run(2)
    entrants = [person for person in sim.running if person.progress]
    assert all(person.progress.is_complete for person in entrants)
    assert all(person.standings == entrants[0].standings for person in entrants)
    assert set(sim.signatures.values()) <= {1} and not sim.dropped
    return entrants[0].standings


def waits(person):
    """Return for whom this person's series is waiting, and for what."""
    own, entrants = person.room.series, person.progress.series.entrants
    return {(entrants[at].name, d.awaited) for d in own.delays.open for at in d.entrants}


def tables(sim):
    return [tuple(seat.name for seat in log.seats) for log in sim.results.values()]


def wins(name):
    return lambda charter: charter.names.index(name) if name in charter.names else 0
