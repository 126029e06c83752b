"""Opening a room: a new one, or one that was saved."""

import secrets
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from netcore.address import DEFAULT_PORT, Address, RelayUrl
from netcore.client.client import Client, check_confinement
from netcore.client.invite_service import Words
from netcore.client.membership import Membership
from netcore.client.room_runner import REMOVED, RoomRunner
from netcore.client.scenes import RoomOffer, RoomOffered
from netcore.client.solo import in_full
from netcore.crypto.signing import SEED_SIZE
from netcore.errors import Problem
from netcore.link.caller import connect
from netcore.link.routes import Routes
from netcore.platform.interfaces import EVERYWHERE
from netcore.room.agenda import Agenda
from netcore.room.consent import PlayerKind
from netcore.room.ledger import room_id
from netcore.room.limits import MAX_BOTS
from netcore.room.plan import Format, Plan, PlannedBot
from netcore.room.seating import bot_names
from netcore.storage.identity import FILE as IDENTITY_FILE
from netcore.storage.rooms import called, saved_rooms
from netcore.storage.seat import SeatFile
from netcore.table.charter import SeatKeys
from netcore.table.terms import Terms
from netcore.text import TITLE

SERIES_WAITS = 3 * 3_600  # seconds; a room that is opened later has its series put aside


@dataclass(frozen=True, slots=True)
class Hosting:
    players: int | None = None  # start when so many are ready, bots included
    bots: int = 0
    level: str = "normal"
    listen: Address | None = None  # None: every interface, on the default port or the last one
    advertise: Address | None = None  # port 0: the one that we listen on
    relay: Address | None = None
    online: bool = False
    online_relay: RelayUrl | None = None  # in place of the usual ones; the invite names it
    series: Format | None = None
    name: str | None = None  # of the room


@dataclass(frozen=True, slots=True)
class Changes:
    """To the terms that a saved room last played on. None leaves one as it was."""

    game: str | None = None
    options: tuple[tuple[str, str], ...] = ()
    window: float | None = None
    turn_clock: float | None = None
    grace: float | None = None

    def apply(self, terms: Terms) -> Terms:
        game = self.game or terms.game
        options = {**(terms.options if game == terms.game else {}), **dict(self.options)}
        clocks = (self.window, self.turn_clock, self.grace)
        old = (terms.window, terms.turn_clock, terms.grace)
        return Terms(
            game, options, *(o if c is None else c for c, o in zip(clocks, old, strict=True))
        )


async def host(venue: Client, terms: Terms, how: Hosting) -> None:
    plan = _plan(venue, terms, how)
    routes = await _listen(venue, how)
    words = await Words().completed(online=how.online)
    if how.online:
        await _go_online(venue, how, routes, words)
    keys = SeatKeys.draw(secrets.SystemRandom())
    secret = secrets.token_bytes(SEED_SIZE)
    with closing(Membership(room_id(keys.signer.public), keys, secret, routes, words=words)) as own:
        gathering = RoomRunner(venue, own)
        gathering.doorway.named_relay = how.online_relay
        title = TITLE.clean(how.name or "") or TITLE.clean(f"{venue.me.name}'s room")
        if cut := TITLE.cut_notice(how.name or ""):
            venue.chat.note(cut)
        gathering.room.on_taking = lambda agenda: replace(agenda, once=_plays_once(venue))
        gathering.room.found(Agenda(1, title, plan, kept=bool(how.series or how.name)))
        await gathering.run()


async def reopen(
    venue: Client, name: str | None, how: Hosting, changes: Changes, *, renamed: bool
) -> None:
    """What `how` says of the next game takes effect when this member is the host."""
    with closing(_take_room(venue, name)) as membership:
        if not renamed:
            venue.rename(membership.name)
        await listen_again(venue, membership, how)
        gathering = RoomRunner(venue, membership)
        gathering.doorway.named_relay = how.online_relay or _named_relay(membership)
        room = gathering.room

        def on_taking(agenda: Agenda) -> Agenda:
            room.on_taking = lambda agenda: agenda
            plan = _plan(venue, changes.apply(agenda.plan.terms), how)
            if _plays_once(venue) and not plan.players:  # nobody could press start
                plan = replace(agenda.plan, terms=plan.terms)
            return replace(agenda, plan=plan, kept=True, once=_plays_once(venue))

        if room.agenda and room.agenda.plan.rules:
            _plan(venue, changes.apply(room.agenda.plan.terms), how)  # so that it fails now
        room.on_taking = on_taking
        await _take_up(gathering)


async def return_to(venue: Client, membership: Membership, seat: SeatFile | None) -> None:
    """With a seat, which is then the room's to close."""
    try:
        gathering = RoomRunner(venue, membership)
        gathering.doorway.named_relay = _named_relay(membership)
        if seat:
            gathering.tables.resume(seat)
    except BaseException:
        if seat:
            seat.close()
        raise
    once = bool(gathering.room.agenda and gathering.room.agenda.once)
    gathering.room.on_taking = lambda agenda: replace(agenda, once=once and _plays_once(venue))
    await _take_up(gathering)


def offering_a_room(venue: Client, problem: Problem, lead: str) -> Problem:
    """The same, and the way into the newest saved room, if there is one."""
    if not (rooms := saved_rooms(venue.me.home)[0]) or venue.me.ssh_pass:
        return problem
    offer = RoomOffer(rooms[0].summary.id, rooms[0].summary.name)
    text = f"{problem} {lead} {offer.name}, open it with `monsterboo room`; it needs no invite."
    return RoomOffered(text, offer)


async def listen_again(venue: Client, membership: Membership, how: Hosting) -> None:
    """Where the others last knew us, if that is still to be had, and online if we were."""
    old = membership.routes
    await listen_as_before(venue, old, how.listen)
    confined = how.listen.is_loopback if how.listen else old.confined
    if confined and not old.confined:  # which overrides every saved way out
        old = Routes(confined, online=old.online)
    advertise = _with_port(how.advertise, venue.acceptor.address) or old.advertise
    routes = Routes(
        confined, venue.acceptor.address, advertise, how.relay or old.relay, online=old.online
    )
    membership.routes = routes
    if how.online:
        await _go_online(venue, how, routes, None)
    elif old.online is not None and not confined:
        await venue.go_online(old.online, None, advertise)


async def listen_as_before(venue: Client, old: Routes, chosen: Address | None) -> None:
    if chosen:
        await venue.acceptor.listen(chosen)
    elif old.listen:
        hosts = [old.listen.host] if old.confined else [old.listen.host, EVERYWHERE]
        for address in (Address(host, port) for host in hosts for port in (old.listen.port, 0)):
            with suppress(Problem):
                await venue.acceptor.listen(address)
                break


async def _take_up(gathering: RoomRunner) -> None:
    room = gathering.room
    if room.is_out_for_good and not gathering.tables.has_a_seat:
        raise Problem(REMOVED)
    if gathering.membership.age >= SERIES_WAITS and not gathering.tables.has_a_seat:
        room.series.set_aside()
    if room.last_speaker == room.me:
        room.take_over(again=True)
    await gathering.run()


def _take_room(venue: Client, name: str | None) -> Membership:
    rooms, faults = saved_rooms(venue.me.home)
    wanted = called(rooms, name) if name else rooms
    is_in_use = False
    for room in (each for each in wanted if each.summary.id == wanted[0].summary.id):
        if not (membership := Membership.take(venue.me.home, room.path)):
            is_in_use = True
        elif membership.is_of(venue.identity):
            return membership
        else:
            membership.close()
    if is_in_use:
        raise Problem(f"{wanted[0].summary.name} is open in another window; use that one.")
    if wanted:
        raise Problem(
            f"{wanted[0].summary.name} knows you by an identity that {IDENTITY_FILE} no longer "
            "holds; restore that file, or ask for an invite and come in as someone new."
        )
    which = f"called {TITLE.clean(name)!r}" if name else "yet"
    advice = "`monsterboo rooms` lists yours" if rooms else "host or join one first"
    raise Problem(" ".join([f"You have no saved room {which}; {advice}.", *faults]))


def _named_relay(membership: Membership) -> RelayUrl | None:
    return membership.words.relay if membership.words else None


def _plays_once(venue: Client) -> bool:
    return venue.me.player_kind is PlayerKind.BOT


def _plan(venue: Client, terms: Terms, how: Hosting) -> Plan:
    bots = tuple(
        PlannedBot(name, how.level) for name in bot_names(besides=venue.me.name)[: how.bots]
    )
    plan = Plan(terms, how.series, how.players or 0, bots[:MAX_BOTS])
    if not plan.rules:
        return plan
    count = how.players or max(plan.rules.seat_counts[0], 1 + how.bots)
    refusal = plan.refuses(count) or plan.rules.refuses_options(terms.options)
    if refusal or how.bots > MAX_BOTS:
        raise Problem(f"{refusal or f'A room has {MAX_BOTS} bots at most'}; change that.")
    return replace(plan, terms=in_full(terms))


async def _go_online(venue: Client, how: Hosting, routes: Routes, words: Words | None) -> None:
    check_confinement(venue.acceptor.address or how.relay, True)
    seven = words.online_door.words if words and words.online_door else None
    await venue.go_online(venue.relays(how.online_relay), seven, routes.advertise)


async def _listen(venue: Client, how: Hosting) -> Routes:
    acceptor, relay = venue.acceptor, how.relay
    if how.listen:
        await acceptor.listen(how.listen)
    elif how.online or not (relay and relay.is_loopback):
        if not how.advertise:  # the invite carries the port, so any will do
            with suppress(Problem):
                await acceptor.listen(Address(EVERYWHERE, DEFAULT_PORT))
        if acceptor.address is None:
            await acceptor.listen(Address(EVERYWHERE, DEFAULT_PORT if how.advertise else 0))
    if relay:
        (await connect("relay", relay)).abort()
    return Routes(
        venue.is_confined, acceptor.address, _with_port(how.advertise, acceptor.address), relay
    )


def _with_port(advertise: Address | None, bound: Address | None) -> Address | None:
    if advertise is None or advertise.port:
        return advertise
    return replace(advertise, port=bound.port if bound else DEFAULT_PORT)
