"""The remaining commands: rooms, rules, arena, relay and completion."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from random import SystemRandom
from typing import TYPE_CHECKING, Any

import click

from netcore.address import DEFAULT_RELAY_PORT, EVERYWHERE, Address
from netcore.bots.levels import LEVELS
from netcore.phrases import phrase, phrase_in
from netcore.platform.home import Home
from tui import locales, quoting
from tui.cli import options
from tui.cli.commands import argument, command, option
from tui.cli.terminal import write
from tui.cli.values import OneOf, Parsed, address, whole_number
from tui.language import _, ngettext, say, speaking

if TYPE_CHECKING:
    from netcore.arena import ArenaResult
    from netcore.formats.standings import UnfinishedDuel

MAX_ARENA_GAMES = 1_000_000
SHELLS = ("bash", "zsh", "fish")


@command(phrase("List your saved rooms, newest first."))
@options.as_json
def rooms(as_json: bool) -> None:
    from netcore.storage.rooms import distinct, saved_rooms
    from tui.present.score import saved_score

    saved, faults = saved_rooms(Home.default())
    for room in distinct(saved):
        summary = room.summary
        if as_json:
            debts = list(map(debt_facts, summary.debts))
            write(json.dumps({**asdict(summary), "debts": debts}))
            continue
        members = tuple(member.name for member in summary.members)
        write(_("{room} ({id}), with {names}", room=summary.name, id=summary.id[:8], names=members))
        for section in saved_score(summary):
            for sentence in section.sentences:
                write(f"  {sentence}")
    for fault in faults:
        click.echo(say(fault), err=True)
    if saved and not as_json:
        write(_("Open one with: monsterboo room NAME"))
    elif not as_json:
        write(_("No room is saved yet. Host one, or join a friend's."))


def debt_facts(debt: "UnfinishedDuel") -> dict[str, object]:
    """Return a debt as JSON data."""
    from tui.present.score import duel_in_words

    assert debt.debtor is not None
    with speaking(None):
        message = duel_in_words(debt)
    return {
        "game_id": debt.game_id,
        "game": debt.game,
        "owed_by": debt.names[debt.debtor],
        "owed_to": debt.names[1 - debt.debtor],
        "counted": debt.counted,
        "message": message,
    }


@command(phrase("Show a game's rules."), appendix=options.games_help)
@options.game
def rules(game: str) -> None:
    write(locales.rules_page(game), newline=False)


@command(
    phrase("Let bots play each other."),
    phrase("They play with open cards, and nothing is saved."),
    appendix=options.games_help,
)
@options.game
@option(
    "--seats",
    required=True,
    value=phrase_in("value in --help", "LEVEL,LEVEL,..."),
    type=Parsed(lambda text: [options.BOT_LEVELS.read(each.strip()) for each in text.split(",")]),
    about=phrase(
        "How well each bot plays: {choices}. You must give this.", choices=", ".join(LEVELS)
    ),
)
@option(
    "--games",
    required=True,
    value=options.NUMBER,
    type=whole_number(1, MAX_ARENA_GAMES),
    about=phrase("How many games they play. You must give this."),
)
@option(
    "--seed",
    value=options.NUMBER,
    type=whole_number(),
    about=phrase("The same seed gives the same games."),
)
@options.game_options
@options.as_json
def arena(game: str, seats: list[str], games: int, seed: int | None, **flags: Any) -> None:
    from netcore.arena import run_arena

    options.check_seats(game, len(seats), "--seats")
    seed = SystemRandom().getrandbits(32) if seed is None else seed
    result = run_arena(game, seats, games, seed, options.chosen(game, flags))
    if flags["as_json"]:
        counts = {"games": result.games, "wins": result.wins, "draws": result.draws}
        write(json.dumps({**counts, **result.means, "seed": seed}))
        return
    for line in _arena_lines(game, seats, result):
        write(line)
    write(_("Seed: {seed}", seed=seed))


def _arena_lines(game: str, levels: list[str], result: "ArenaResult") -> Iterator[str]:
    from netcore.catalog import GAMES
    from tui.games.catalog import presenter_for

    for seat, (level, wins) in enumerate(zip(levels, result.wins, strict=True)):
        yield ngettext(
            "Seat {seat}  {level:6} {count:7,} win   {share:6.1%}",
            "Seat {seat}  {level:6} {count:7,} wins  {share:6.1%}",
            wins,
            seat=seat,
            level=level,
            share=wins / result.games,
        )
    yield ngettext(
        "{count:,} game, {draws:,} drawn",
        "{count:,} games, {draws:,} drawn",
        result.games,
        draws=result.draws,
    )
    rules = GAMES[game]
    for column, mean in zip(rules.averaged, result.means.values(), strict=True):
        heading = presenter_for(rules).column_title(column)
        yield _("{heading}: {mean:.1f} in a game, on average", heading=heading, mean=mean)


@command(
    phrase("Run a relay, where friends can meet."),
    phrase(
        "This is a transit relay, for friends whose routers keep them from reaching each other."
    ),
)
@option(
    "--listen",
    value=options.ADDRESS,
    type=address(DEFAULT_RELAY_PORT),
    about=phrase(
        "Where it can be reached, as HOST[:PORT]. Port 0 is any free one. Default: every network, "
        "port {port}.",
        port=DEFAULT_RELAY_PORT,
    ),
)
def relay(listen: Address | None) -> None:
    from netcore.platform.interfaces import reachable_at
    from netcore.platform.relay_server import run_relay

    def announce(bound: Address) -> None:
        first, *others = reachable_at(bound)
        write(_("Relay open at {address}", address=str(first)))
        for other in others:
            write("      " + _("also at {address}", address=str(other)))
        to_host = quoting.command("monsterboo", "host", "--relay", first)
        write(_("Host a room on it with: {command}", command=to_host))

    run_relay(listen or Address(EVERYWHERE, DEFAULT_RELAY_PORT), announce)


@command(
    phrase("Print a script that completes commands in your shell."),
    phrase(
        "For bash, put this in ~/.bashrc: {line}",
        line='eval "$(monsterboo completion bash)"',  # not translated
    ),
)
@argument("shell", value="|".join(SHELLS), type=OneOf(lambda: SHELLS))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    from click.shell_completion import shell_complete

    root = context.find_root().command
    shell_complete(root, {}, "monsterboo", "_MONSTERBOO_COMPLETE", f"{shell}_source")
