"""The commands that start a session: play, host, room, join and resume."""

import sys
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from netcore.address import Address, RelayUrl
from netcore.errors import Problem
from netcore.pace import PACES
from netcore.phrases import phrase, phrase_in
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.table.terms import Terms
from netcore.text import TITLE
from tui import locales
from tui.cli import options, session_options
from tui.cli.commands import Section, argument, command, option
from tui.cli.terminal import has_screen, wants_line_mode, write
from tui.cli.values import OneOf, address, whole_number
from tui.language import _, ngettext, say
from tui.wiring import new_session

if TYPE_CHECKING:
    from netcore.client.flows import Changes, Flow, Hosting
    from tui.doors import AskedPorts

LISTING_TIME = 2.5  # seconds for rooms on the LAN to answer


def _complete_word(_context: click.Context, _argument: click.Parameter, typed: str) -> list[str]:
    from netcore.link.words import starting_with

    before, hyphen, letters = typed.rpartition("-")
    return [before + hyphen + word for word in starting_with(letters)] if letters else []


@command(phrase("Play against bots."), appendix=options.games_help)
@options.game
@option(
    "--bots",
    value=options.NUMBER,
    type=whole_number(0),
    about=phrase("How many bots play. Default: what is usual in that game."),
)
@options.level
@option(
    "--pace",
    value=phrase_in("value in --help", "PACE"),
    type=OneOf(PACES.keys),
    about=phrase(
        "How fast the bots play: {choices}. Default: as in your settings.", choices=", ".join(PACES)
    ),
)
@session_options.table
@session_options.seat
def play(game: str, bots: int | None, level: str, **flags: Any) -> int:
    from netcore.catalog import GAMES
    from netcore.client import flows

    count = GAMES[game].usual_seats - 1 if bots is None else bots
    options.check_seats(game, 1 + count, "--bots")
    pace = PACES[flags["pace"] or settings.load(Home.default())[0].pace]
    terms = _changes(game, flags).apply(Terms(game, window=pace.window, turn_clock=0))
    return _run_session(flows.play(terms, count, level), flags)


@command(phrase("Host a room for friends, and show its invite."), appendix=options.games_help)
@options.game
@option(
    "--room",
    "title",
    value=options.NAME,
    about=phrase("The room's name. A room with a name is saved, even with --auto."),
)
@session_options.hosting
@session_options.table
@session_options.seat
def host(game: str, title: str | None, **flags: Any) -> int:
    from netcore.client import flows

    if flags["players"] is None and flags["auto"]:
        raise click.UsageError(_("With --auto nobody can press start. Add --players."))
    if title is not None and not TITLE.clean(title):
        raise click.UsageError(_("A room's name needs a letter or two. Change --room."))
    saved = settings.for_the_network(Home.default())
    how = replace(_hosting(game, flags, saved.listen, saved.relay), name=title)
    terms = _changes(game, flags).apply(Terms(game, turn_clock=60))
    return _run_session(flows.host(terms, how), flags, how.listen)


@command(
    phrase("Open a saved room again."),
    phrase(
        "With no NAME, it is your newest room. You need no invite. The room opens where it last "
        "did, and so do its doors for phones and SSH. What you set here for the next game counts "
        "once you are the host."
    ),
    appendix=options.games_help,
)
@argument("title", value=options.NAME, nargs=-1)
@option(
    "--game",
    value=options.GAME,
    type=options.GAME_KEYS,
    about=phrase("The next game. Default: the one that was last played."),
    section=Section.GAME,
)
@session_options.hosting
@session_options.table
@session_options.seat
def room(title: tuple[str, ...], game: str | None, **flags: Any) -> int:
    from netcore.client import flows

    if (flags["options"] or flags["flip"]) and not game:
        raise click.UsageError(_("An option belongs to a game. Add --game."))
    saved = settings.for_the_network(Home.default())
    how = _hosting(game, flags, saved.listen if saved.is_confined else None, None)
    changes, renamed = _changes(game, flags), bool(flags["name"])
    flags["name"] = flags["name"] or flows.DEFAULT_NAME  # the room has one, so none is asked
    flow = flows.reopen(" ".join(title) or None, how, changes, renamed=renamed)
    return _run_session(flow, flags, how.listen)


@command(
    phrase("Join a friend's room."),
    phrase(
        "INVITE is seven words, or four words and an address. With none, this lists the rooms on "
        "your network."
    ),
)
@argument(
    "invite", value=phrase_in("value in --help", "INVITE"), nargs=-1, shell_complete=_complete_word
)
@option("--watch", is_flag=True, about=phrase("Only watch, and do not join the room."))
@session_options.seat
@option(
    "--online",
    is_flag=True,
    about=phrase("Go online even if the invite has an address."),
    section=Section.MORE,
)
@option(
    "--listen",
    value=options.ADDRESS,
    type=address(0),
    about=phrase("Where the other players can reach you, as HOST[:PORT]."),
    section=Section.MORE,
)
@option(
    "--advertise",
    value=options.ADDRESS,
    type=address(0),
    about=phrase("Your public address, if it cannot be found out."),
    section=Section.MORE,
)
@options.as_json
def join(
    invite: tuple[str, ...], listen: Address | None, watch: bool, as_json: bool, **flags: Any
) -> int:
    home = Home.default()
    saved = settings.for_the_network(home)
    listen = listen or saved.listen_as_guest
    if invite:
        from netcore.client import flows
        from netcore.link.invite import OnlineInvite, read_invite

        if as_json:
            raise click.UsageError(_("--json lists rooms. Leave it out, or use --auto to play."))
        read = read_invite(" ".join(invite))
        _check_confinement(listen, flags["online"] or isinstance(read, OnlineInvite))
        how = flows.Joining(listen, flags["advertise"], flags["online"])
        return _run_session((flows.watch if watch else flows.join)(read, how), flags, listen)
    if flags["online"] or flags["advertise"]:
        raise click.UsageError(_("--online and --advertise go with an invite. Give the INVITE."))
    if flags["auto"]:
        raise click.UsageError(_("With --auto nobody can type the words. Give the INVITE."))
    if has_screen() and not (as_json or flags["plain"]):
        from tui.app.launch import run_join

        return run_join(home, partial(new_session, home), flags["name"], listen=listen, watch=watch)
    _list_rooms(listen, as_json)
    return 0


@command(phrase("Go back to a game that was interrupted."))
@session_options.seat
@option(
    "--listen",
    value=options.ADDRESS,
    type=address(0),
    about=phrase("Where the other players can reach you, as HOST[:PORT]. Default: as before."),
    section=Section.MORE,
)
@session_options.doors
def resume(listen: Address | None, **flags: Any) -> int:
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
        raise click.UsageError(
            _("A game takes 2 players or more, not {number}. Change --players.", number=players)
        )
    if players is not None and bots >= players:
        raise click.UsageError(
            _(
                "With --players {players} there is no seat left for you. Lower --bots.",
                players=players,
            )
        )
    if bots > MAX_BOTS:
        raise click.UsageError(
            ngettext(
                "A room has {count} bot at most. Lower --bots.",
                "A room has {count} bots at most. Lower --bots.",
                MAX_BOTS,
            )
        )
    listen = flags["listen"] or listen
    relay, url = flags["relay"] or usual_relay, None
    if isinstance(relay, RelayUrl):
        relay, url = None, relay
    online = flags["online"] or url is not None
    _check_confinement(listen, online)
    if listen and listen.is_loopback and relay and not relay.is_loopback and not flags["relay"]:
        relay = None  # on loopback nothing else is contacted, unless it is asked for here and now
    advertise = flags["advertise"]
    how = Hosting(players, bots, flags["level"], listen, advertise, relay, online, url, series)
    return how if flags["auto"] else replace(how, say=say)  # what a program makes is in English


def _check_confinement(listen: Address | None, online: bool) -> None:
    from netcore.client.flows import check_confinement

    try:
        check_confinement(listen, online)
    except Problem as problem:
        raise click.UsageError(say(problem)) from problem


def _changes(game: str | None, flags: dict[str, Any]) -> "Changes":
    """Return what the flags in `session_options.table` change in a game's terms."""
    from netcore.client.flows import Changes

    chosen = tuple(options.chosen(game, flags).items()) if game else ()
    return Changes(game, chosen, flags["boo_window"], flags["turn_clock"], flags["grace"])


def _door_ports(flags: dict[str, Any]) -> "AskedPorts":
    """Return what the flags in `session_options.doors` ask for."""
    from netcore.client.scenes import DoorKind

    given = {kind: flags[kind] for kind in DoorKind if flags.get(kind) is not None}
    ports = {kind: None if p == session_options.DOOR_OFF else p for kind, p in given.items()}
    if (port := ports.get(DoorKind.WEB)) and port == ports.get(DoorKind.SSH):
        raise click.UsageError(_("Each door needs a port of its own. Change --web or --ssh."))
    return ports


def _run_session(flow: "Flow", flags: dict[str, Any], listen: Address | None = None) -> int:
    """Run a session for a program, in line mode or in the app."""
    from netcore.client.flows import Me
    from tui.lifecycle import Lifecycle

    home, auto, ports = Home.default(), flags["auto"], _door_ports(flags)
    line_mode = not auto and wants_line_mode(flags["plain"])
    home.prepare()
    saved, warnings = settings.load(home, locales.is_installed)
    pauses = not line_mode or bool(sys.stdin and sys.stdin.isatty())
    window = flags["my_window"] or saved.boo_window
    if line_mode and not (window or flags.get("boo_window")):
        window = settings.SPOKEN_WINDOW

    def start(name: str) -> Lifecycle:
        pace = flags.get("pace") or saved.pace
        me = Me(name, auto, flags["auto_delay"], pauses, window, pace=pace)
        return Lifecycle(new_session(home, me, flow), home, listen=listen, ports=ports)

    if not (auto or line_mode):
        from tui.app.launch import run_session

        return run_session(home, flags["name"], start, new_session=partial(new_session, home))
    for warning in warnings:
        click.echo(say(warning), err=True)
    name = flags["name"] or saved.name
    if line_mode:
        from tui.plain.launch import run_session as run_plain

        return run_plain(home, name, start)
    from tui.cli.auto import run_auto

    return run_auto(lambda: start(name or ""))


def _list_rooms(listen: Address | None, as_json: bool) -> None:
    import asyncio
    import json

    from netcore.catalog import GAMES
    from netcore.platform.discovery import look_around
    from netcore.platform.interfaces import with_permission_advice

    try:
        rooms = asyncio.run(look_around(listen, LISTING_TIME))
    except Problem as problem:
        click.echo(say(problem), err=True)
        return
    for each in rooms:
        if as_json:
            write(json.dumps({**asdict(each), "address": str(each.address)}))
            continue
        write(
            ngettext(
                "{game}, hosted by {host}, {count} seat free, at {address}",
                "{game}, hosted by {host}, {count} seats free, at {address}",
                each.free,
                game=GAMES[each.game].title,
                host=each.host,
                address=str(each.address),
            )
        )
    if as_json:
        return
    if rooms:
        write(_("Ask the host for the words, then run: monsterboo join WORDS@ADDRESS"))
    else:
        advice = phrase("No room answered on this network. Ask the host for an invite.")
        write(say(with_permission_advice(advice)))
