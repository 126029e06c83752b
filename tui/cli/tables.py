"""The commands that start a session: play, host, room, join and resume."""

import sys
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from netcore.address import Address, RelayUrl
from netcore.errors import Problem
from netcore.pace import PACES
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.table.terms import MIN_GRACE, MIN_WINDOW, Terms
from netcore.text import TITLE
from tui.cli import options
from tui.cli.options import LEVEL, RELAY, SERIES, Seconds, address, together
from tui.cli.terminal import has_screen, say, wants_line_mode
from tui.cli.wiring import new_session

if TYPE_CHECKING:
    from netcore.client.flows import Changes, Flow, Hosting

LISTING_TIME = 2.5  # seconds for tables on the LAN to answer
SSH_OFF = "off"


def _parse_ssh_port(text: str) -> int | str:
    with suppress(ValueError):
        if 0 <= int(text) <= 65_535:
            return int(text)
    if text.casefold() != SSH_OFF:
        raise Problem(f"{text!r} is no port; give one from 0 to 65535, or off.")
    return SSH_OFF


def _complete_word(_context: click.Context, _argument: click.Parameter, typed: str) -> list[str]:
    from netcore.link.words import starting_with

    before, hyphen, letters = typed.rpartition("-")
    return [before + hyphen + word for word in starting_with(letters)] if letters else []


ssh_option = click.option(
    "--ssh",
    type=options.Parsed("port", _parse_ssh_port),
    metavar="PORT|off",
    help="Take guests by SSH, or stop doing so. A saved room remembers which.",
)
seat_options = together(
    click.option("--name", help="What the others call you. Default: the name in your settings."),
    click.option("--plain", is_flag=True, help="Line mode: sentences and numbered choices."),
    click.option(
        "--auto", type=LEVEL, help="A bot of this level plays for you; prints JSON lines."
    ),
    click.option(
        "--auto-delay", type=Seconds(), default=0, help="Its wait before each turn's move."
    ),
    click.option("--my-window", type=Seconds(), help="A longer time to shout, for you alone."),
)
table_options = together(
    click.option(
        "--boo-window",
        type=Seconds(MIN_WINDOW),
        help="Time to shout. Default: 3, or by the pace in play.",
    ),
    click.option(
        "--turn-clock",
        type=Seconds(),
        help="Time for a move; 0 for none. Default: 60, or 0 in play.",
    ),
    click.option("--grace", type=Seconds(MIN_GRACE), help="Wait for a silent seat. Default: 90."),
    options.game_options,
)
host_options = together(
    click.option("--players", type=int, help="Start when this many are ready, bots included."),
    click.option("--bots", type=click.IntRange(0), default=0, help="Seat this many bots."),
    options.level,
    click.option("--series", type=SERIES, help="first-to:N, round-robin or winner-stays:N."),
    click.option("--online", is_flag=True, help="Let friends anywhere join, with seven words."),
    click.option(
        "--listen", type=address(), help="Default: every interface, port 7373. Port 0: any."
    ),
    click.option(
        "--advertise", type=address(0), help="The address that friends dial, if it differs."
    ),
    click.option(
        "--relay", type=RELAY, help="Go online by this iroh relay, or use a transit relay."
    ),
    ssh_option,
)


@click.command(cls=options.GameCommand)
@options.game
@click.option("--bots", type=click.IntRange(0), help="How many. Default: the game's usual table.")
@options.level
@click.option(
    "--pace",
    type=click.Choice(tuple(PACES), case_sensitive=False),
    help="Of the bots. Default: the pace in your settings.",
)
@table_options
@seat_options
def play(game: str, bots: int | None, level: str, **flags: Any) -> int:
    """Play against bots."""
    from netcore.catalog import GAMES
    from netcore.client import flows

    count = GAMES[game].usual_seats - 1 if bots is None else bots
    options.check_seats(game, 1 + count, "--bots")
    pace = PACES[flags["pace"] or settings.load(Home.default())[0].pace]
    terms = _changes(game, flags).apply(Terms(game, window=pace.window, turn_clock=0))
    return _run_session(flows.play(terms, count, level), flags)


@click.command(cls=options.GameCommand)
@options.game
@click.option(
    "--room", "title", metavar="NAME", help="Name the room, and save it even with --auto."
)
@host_options
@table_options
@seat_options
def host(game: str, title: str | None, **flags: Any) -> int:
    """Open a room for friends, and show its invite."""
    from netcore.client import flows

    if flags["players"] is None and flags["auto"]:
        raise click.UsageError("With --auto nobody can press start; add --players.")
    if title is not None and not TITLE.clean(title):
        raise click.UsageError("A room's name needs a letter or two; change --room.")
    saved = settings.for_the_network(Home.default())
    how = replace(_hosting(game, flags, saved.listen, saved.relay), name=title)
    terms = _changes(game, flags).apply(Terms(game, turn_clock=60))
    return _run_session(flows.host(terms, how), flags, how.listen)


@click.command(cls=options.GameCommand)
@click.argument("title", metavar="[NAME]", nargs=-1)
@click.option("--game", type=options.GameKey(), help="Default: the one that was last played.")
@host_options
@table_options
@seat_options
def room(title: tuple[str, ...], game: str | None, **flags: Any) -> int:
    """Open a saved room again; by default, the newest.

    It needs no invite, and listens where it last did, SSH door included. What is said here of the
    next game counts once you are the host.
    """
    from netcore.client import flows

    if (flags["options"] or flags["flip"]) and not game:
        raise click.UsageError("An option belongs to a game; add --game.")
    saved = settings.for_the_network(Home.default())
    how = _hosting(game, flags, saved.listen if saved.is_confined else None, None)
    changes, renamed = _changes(game, flags), bool(flags["name"])
    flags["name"] = flags["name"] or flows.DEFAULT_NAME  # the room has one, so none is asked
    flow = flows.reopen(" ".join(title) or None, how, changes, renamed=renamed)
    return _run_session(flow, flags, how.listen)


@click.command()
@click.argument("invite", nargs=-1, shell_complete=_complete_word)
@click.option("--listen", type=address(0), help="Where the other players can reach you.")
@click.option(
    "--advertise", type=address(0), help="Your public address, if it cannot be found out."
)
@click.option("--online", is_flag=True, help="Go online even if the invite has an address.")
@click.option("--watch", is_flag=True, help="Be a spectator, and no member.")
@options.as_json
@seat_options
def join(
    invite: tuple[str, ...], listen: Address | None, watch: bool, as_json: bool, **flags: Any
) -> int:
    """Join a friend's room.

    INVITE is seven words, or four words and an address. With none, list the tables on your network.
    """
    home = Home.default()
    saved = settings.for_the_network(home)
    listen = listen or saved.listen_as_guest
    if invite:
        from netcore.client import flows
        from netcore.link.invite import OnlineInvite, read_invite

        if as_json:
            raise click.UsageError("--json lists tables; leave it out, or use --auto to play.")
        read = read_invite(" ".join(invite))
        _check_confinement(listen, flags["online"] or isinstance(read, OnlineInvite))
        how = flows.Joining(listen, flags["advertise"], flags["online"])
        return _run_session((flows.watch if watch else flows.join)(read, how), flags, listen)
    if flags["online"] or flags["advertise"]:
        raise click.UsageError("--online and --advertise go with an invite; give the INVITE.")
    if flags["auto"]:
        raise click.UsageError("With --auto nobody can type the words; give the INVITE.")
    if has_screen() and not (as_json or flags["plain"]):
        from tui.app.launch import run_join

        return run_join(home, partial(new_session, home), flags["name"], listen=listen, watch=watch)
    _list_tables(listen, as_json)
    return 0


@click.command()
@click.option("--listen", type=address(0), help="Default: where the seat listened before.")
@ssh_option
@seat_options
def resume(listen: Address | None, **flags: Any) -> int:
    """Take your seat again in a game that was interrupted."""
    from netcore.client import flows

    flags["name"] = flags["name"] or flows.DEFAULT_NAME  # the seat has one, so none is asked
    return _run_session(flows.resume(listen=listen), flags, listen)


def _hosting(
    game: str | None, flags: dict[str, Any], listen: Address | None, usual_relay: Address | None
) -> "Hosting":
    """Check the flags for hosting, and combine them with the addresses from the settings."""
    from netcore.client.flows import MAX_BOTS, Hosting

    players, bots, series = flags["players"], flags["bots"], flags["series"]
    if game and (players is not None or bots):
        count, flag = (1 + bots, "--bots") if players is None else (players, "--players")
        options.check_seats(game, count, flag, series)
    if players is not None and players < 2:
        raise click.UsageError(f"A game takes 2 players or more, not {players}; change --players.")
    if players is not None and bots >= players:
        raise click.UsageError(f"You and {bots} bots need more than {players} seats; lower --bots.")
    if bots > MAX_BOTS:
        raise click.UsageError(f"A room has {MAX_BOTS} bots at most; lower --bots.")
    listen = flags["listen"] or listen
    relay, url = flags["relay"] or usual_relay, None
    if isinstance(relay, RelayUrl):
        relay, url = None, relay
    online = flags["online"] or url is not None
    _check_confinement(listen, online)
    if listen and listen.is_loopback and relay and not relay.is_loopback and not flags["relay"]:
        relay = None  # on loopback nothing else is contacted, unless it is asked for here and now
    advertise = flags["advertise"]
    return Hosting(players, bots, flags["level"], listen, advertise, relay, online, url, series)


def _check_confinement(listen: Address | None, online: bool) -> None:
    from netcore.client.flows import check_confinement

    try:
        check_confinement(listen, online)
    except Problem as problem:
        raise click.UsageError(str(problem)) from problem


def _changes(game: str | None, flags: dict[str, Any]) -> "Changes":
    """Return what the flags in `table_options` change in a game's terms."""
    from netcore.client.flows import Changes

    chosen = tuple(options.chosen(game, flags).items()) if game else ()
    return Changes(game, chosen, flags["boo_window"], flags["turn_clock"], flags["grace"])


def _run_session(flow: "Flow", flags: dict[str, Any], listen: Address | None = None) -> int:
    """Run a session for a program, in line mode or in the app."""
    from netcore.client.flows import Me
    from tui.lifecycle import Lifecycle

    home, auto = Home.default(), flags["auto"]
    line_mode = not auto and wants_line_mode(flags["plain"])
    home.prepare()
    saved, warnings = settings.load(home)
    pauses = not line_mode or bool(sys.stdin and sys.stdin.isatty())
    window = flags["my_window"] or saved.boo_window
    if line_mode and not (window or flags.get("boo_window")):
        window = settings.SPOKEN_WINDOW

    def start(name: str) -> Lifecycle:
        pace = flags.get("pace") or saved.pace
        me = Me(name, auto, flags["auto_delay"], pauses, window, pace=pace)
        no_ssh = flags.get("ssh") == SSH_OFF
        ssh_port = None if no_ssh else flags.get("ssh")
        session = new_session(home, me, flow)
        return Lifecycle(session, home, listen=listen, ssh_port=ssh_port, no_ssh=no_ssh)

    if not (auto or line_mode):
        from tui.app.launch import run_session

        return run_session(home, flags["name"], start, new_session=partial(new_session, home))
    for warning in warnings:
        click.echo(warning, err=True)
    name = flags["name"] or saved.name
    if line_mode:
        from tui.plain.launch import run_session as run_plain

        return run_plain(home, name, start)
    from tui.cli.auto import run_auto

    return run_auto(lambda: start(name or ""))


def _list_tables(listen: Address | None, as_json: bool) -> None:
    import asyncio
    import json

    from netcore.catalog import GAMES
    from netcore.platform.discovery import look_around
    from netcore.platform.interfaces import with_permission_advice

    try:
        tables = asyncio.run(look_around(listen, LISTING_TIME))
    except Problem as problem:
        click.echo(str(problem), err=True)
        return
    for table in tables:
        if as_json:
            say(json.dumps({**asdict(table), "address": str(table.address)}))
        else:
            title = GAMES[table.game].title
            say(f"{title}, hosted by {table.host}, {table.free} free, at {table.address}")
    if as_json:
        return
    if tables:
        say("Ask the host for the words, then: monsterboo join WORDS@ADDRESS")
    else:
        advice = "No table answered on this network; ask the host for an invite."
        say(with_permission_advice(advice))
