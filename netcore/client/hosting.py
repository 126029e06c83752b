"""Opening a room: a new one, or one that was saved."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from netcore.address import DEFAULT_PORT, EVERYWHERE, Address, RelayUrl
from netcore.client.client import Client, check_confinement
from netcore.client.membership import Membership
from netcore.client.room_runner import RoomRunner
from netcore.client.room_stay import REMOVED
from netcore.client.scenes import RoomOffered
from netcore.client.terms import in_full
from netcore.crypto.signing import SEED_SIZE
from netcore.errors import Problem
from netcore.link.caller import connect
from netcore.link.invite_key import InviteKeys
from netcore.link.routes import Routes
from netcore.phrases import Phrase, in_turn, phrase
from netcore.room.agenda import Agenda
from netcore.room.consent import PlayerKind
from netcore.room.ledger import room_id
from netcore.room.limits import MAX_BOTS
from netcore.room.plan import Format, Plan, PlannedBot
from netcore.room.seating import bot_names
from netcore.storage.names import IDENTITY_FILE
from netcore.storage.rooms import called, saved_rooms
from netcore.storage.seat import SeatFile
from netcore.table.charter import SeatKeys
from netcore.table.terms import Terms
from netcore.text import TITLE

SERIES_WAITS = 3 * 3_600  # seconds; a room that is opened later has its series put aside


@dataclass(frozen=True, slots=True)
class Hosting:
    """How a room is to be opened, and who plays its next game."""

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
    say: Callable[[Phrase], str] = str  # words the name that a room has if it is given none


@dataclass(frozen=True, slots=True)
class Changes:
    """Changes to the usual terms, or to a saved room's last ones. None leaves one as it was."""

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
        kept = (before if new is None else new for new, before in zip(clocks, old, strict=True))
        return Terms(game, options, *kept)


async def host(client: Client, terms: Terms, how: Hosting) -> RoomRunner:
    """Found a new room."""
    plan = _plan(client, terms, how)
    routes = await _listen(client, how)
    invite_keys = await InviteKeys().completed(client.platform, online=how.online)
    if how.online:
        await _go_online(client, how, routes, invite_keys)
    keys, secret = SeatKeys.draw(secrets.SystemRandom()), secrets.token_bytes(SEED_SIZE)
    room, relay = room_id(keys.signer.public), how.online_relay
    own = Membership(room, keys, secret, routes, invite_keys=invite_keys, named_relay=relay)
    client.held.callback(own.close)
    runner = RoomRunner(client, own, lambda agenda: replace(agenda, once=_plays_once(client)))
    # Translators: a room's name, until it is given one. 16 letters at most besides the name.
    usual = how.say(phrase("{name}'s room", name=client.me.name))
    title = TITLE.clean(how.name or "") or TITLE.clean(usual)
    if cut := TITLE.cut_notice(how.name or ""):
        client.chat.note(cut)
    runner.room.found(Agenda(1, title, plan, kept=bool(how.series or how.name)))
    return runner


async def reopen(
    client: Client, name: str | None, how: Hosting, changes: Changes, *, renamed: bool
) -> RoomRunner:
    """Open a saved room. What is asked of its next game counts once this member is the host."""
    membership = _take_room(client, name)
    if not renamed:
        client.rename(membership.name)
    await listen_again(client, membership, how)
    has_hosted = False

    def on_taking(agenda: Agenda) -> Agenda:
        nonlocal has_hosted
        if has_hosted:
            return agenda
        has_hosted, plan = True, _plan(client, changes.apply(agenda.plan.terms), how)
        if _plays_once(client) and not plan.players:  # nobody could press start
            plan = replace(agenda.plan, terms=plan.terms)
        return replace(agenda, plan=plan, kept=True, once=_plays_once(client))

    membership.named_relay = how.online_relay or membership.named_relay
    runner = RoomRunner(client, membership, on_taking)
    if (agenda := runner.room.agenda) and agenda.plan.rules:
        _plan(client, changes.apply(agenda.plan.terms), how)  # so that it fails now
    return _carry_on(runner)


def return_to(client: Client, membership: Membership, seat: SeatFile | None) -> RoomRunner:
    """Open the saved room of a game that is being resumed, and sit down at any `seat`."""
    runner = RoomRunner(client, membership, lambda agenda: replace(agenda, once=once))
    once = bool(runner.room.agenda and runner.room.agenda.once) and _plays_once(client)
    if seat:
        runner.tables.resume(seat)
    return _carry_on(runner)


def offering_a_room(client: Client, problem: Problem, *, instead: bool = False) -> Problem:
    """Return the problem, with an offer of the newest saved room if there is one.

    The player was on their way to some room, unless this is offered `instead` of a game.
    """
    if not (rooms := saved_rooms(client.store)[0]) or client.me.door_pass:
        return problem
    offer = rooms[0].summary
    if instead:
        advice = phrase(
            "{problem} To go back to {room}, open it with `monsterboo room`; it needs no invite.",
            problem=problem.reason,
            room=offer.name,
        )
    else:
        advice = phrase(
            "{problem} If you are on your way to {room}, open it with `monsterboo room`; it needs "
            "no invite.",
            problem=problem.reason,
            room=offer.name,
        )
    return RoomOffered(advice, offer)


async def listen_again(client: Client, membership: Membership, how: Hosting) -> None:
    """Listen where the others last knew us, if we can, and go online if we were."""
    old = membership.routes
    await listen_as_before(client, old, how.listen)
    confined = how.listen.is_loopback if how.listen else old.confined
    if confined and not old.confined:  # which overrides every saved way out
        old = Routes(confined, online=old.online)
    bound = client.acceptor.address
    advertise = with_port(how.advertise, bound) or old.advertise
    relay = how.relay or old.relay
    membership.routes = Routes(confined, bound, advertise, relay, online=old.online)
    if how.online:
        await _go_online(client, how, membership.routes, None)
    elif old.online is not None and not confined:
        await client.go_online(old.online, None, advertise)


async def listen_as_before(client: Client, old: Routes, chosen: Address | None) -> None:
    if chosen:
        await client.acceptor.listen(chosen)
    elif old.listen:
        hosts = [old.listen.host] if old.confined else [old.listen.host, EVERYWHERE]
        for address in (Address(host, port) for host in hosts for port in (old.listen.port, 0)):
            with suppress(Problem):
                await client.acceptor.listen(address)
                break


def _carry_on(runner: RoomRunner) -> RoomRunner:
    room = runner.room
    if room.is_out_for_good and not runner.tables.has_a_seat:
        raise Problem(REMOVED)
    if runner.membership.age >= SERIES_WAITS and not runner.tables.has_a_seat:
        room.series.set_aside()
    if room.latest_host == room.me:
        room.take_over(again=True)
    return runner


def _take_room(client: Client, name: str | None) -> Membership:
    rooms, faults = saved_rooms(client.store)
    wanted = called(rooms, name) if name else rooms
    is_in_use = False
    for room in (each for each in wanted if each.summary.id == wanted[0].summary.id):
        if not (membership := Membership.take(client.store, room.file, client.clock.unix_time())):
            is_in_use = True
        elif membership.is_of(client.identity):
            client.held.callback(membership.close)
            return membership
        else:
            membership.close()
    if is_in_use:
        raise Problem(
            phrase("{name} is open in another window; use that one.", name=wanted[0].summary.name)
        )
    if wanted:
        raise Problem(
            phrase(
                "{name} knows you by an identity that {identity_file} no longer holds; restore "
                "that file, or ask for an invite and come in as someone new.",
                name=wanted[0].summary.name,
                identity_file=IDENTITY_FILE,
            )
        )
    raise Problem(in_turn(_no_such_room(name, has_others=bool(rooms)), *faults))


def _no_such_room(name: str | None, *, has_others: bool) -> Phrase:
    if not name:
        return phrase("You have no saved room yet; host or join one first.")
    name = repr(TITLE.clean(name))
    if has_others:
        return phrase(
            "You have no saved room called {name}; `monsterboo rooms` lists yours.", name=name
        )
    return phrase("You have no saved room called {name}; host or join one first.", name=name)


def _plays_once(client: Client) -> bool:
    return client.me.player_kind is PlayerKind.BOT


def _plan(client: Client, terms: Terms, how: Hosting) -> Plan:
    names = bot_names(besides=client.me.name)[: how.bots]
    bots = tuple(PlannedBot(name, how.level) for name in names)
    plan = Plan(terms, how.series, how.players or 0, bots[:MAX_BOTS])
    if not plan.rules:
        return plan
    count = how.players or max(plan.rules.seat_counts[0], 1 + how.bots)
    if refusal := plan.refuses(count) or plan.rules.refuses_options(terms.options):
        raise Problem(phrase("{refusal}; change that.", refusal=refusal))
    if how.bots > MAX_BOTS:
        raise Problem(phrase("A room has {most} bots at most; change that.", most=MAX_BOTS))
    return replace(plan, terms=in_full(terms))


async def _go_online(client: Client, how: Hosting, routes: Routes, keys: InviteKeys | None) -> None:
    check_confinement(client.acceptor.address or how.relay, True)
    seven = keys.online_key.words if keys and keys.online_key else None
    await client.go_online(client.relays(how.online_relay), seven, routes.advertise)


async def _listen(client: Client, how: Hosting) -> Routes:
    acceptor, relay = client.acceptor, how.relay
    if how.listen:
        await acceptor.listen(how.listen)
    elif how.online or not (relay and relay.is_loopback):
        if not how.advertise:  # the invite carries the port, so any will do
            with suppress(Problem):
                await acceptor.listen(Address(EVERYWHERE, DEFAULT_PORT))
        if acceptor.address is None:
            await acceptor.listen(Address(EVERYWHERE, DEFAULT_PORT if how.advertise else 0))
    if relay:
        (await connect(client.platform.network, relay, to_relay=True)).abort()
    advertise = with_port(how.advertise, acceptor.address)
    return Routes(client.is_confined, acceptor.address, advertise, relay)


def with_port(advertise: Address | None, bound: Address | None) -> Address | None:
    if advertise is None or advertise.port:
        return advertise
    return replace(advertise, port=bound.port if bound else DEFAULT_PORT)
