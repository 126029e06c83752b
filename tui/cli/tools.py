"""The remaining commands: rooms, rules, arena, relay and completion."""

import json
import secrets
from dataclasses import asdict
from typing import Any

import click

from netcore.address import DEFAULT_RELAY_PORT, EVERYWHERE, Address
from netcore.formats.standings import UnfinishedDuel
from netcore.platform.home import Home
from tui.cli import options
from tui.cli.terminal import say
from tui.quoting import command

MAX_ARENA_GAMES = 1_000_000


@click.command()
@options.as_json
def rooms(as_json: bool) -> None:
    """List your saved rooms, newest first."""
    from netcore.games.wording import listed
    from netcore.storage.rooms import distinct, saved_rooms
    from tui.present.member_words import told_apart
    from tui.present.score_words import duel_in_words, rival_in_words, score_in_words

    saved, faults = saved_rooms(Home.default())
    for room in distinct(saved):
        summary = room.summary
        if as_json:
            debts = list(map(debt_facts, summary.debts))
            say(json.dumps({**asdict(summary), "debts": debts}))
            continue
        say(f"{summary.name} ({summary.id[:8]}), with {listed(m.name for m in summary.members)}")
        for line in (
            *map(rival_in_words, told_apart(summary.head_to_head)),
            *map(score_in_words, told_apart(summary.standings)),
            *map(duel_in_words, summary.debts),
        ):
            say(f"  {line}")
    for fault in faults:
        click.echo(fault, err=True)
    if not as_json:
        how_to_open = "Open one with: monsterboo room NAME"
        say(how_to_open if saved else "No room is saved yet; host one, or join a friend's.")


def debt_facts(debt: UnfinishedDuel) -> dict[str, object]:
    """Return a debt as JSON data."""
    from tui.present.score_words import duel_in_words

    assert debt.debtor is not None
    return {
        "game_id": debt.game_id,
        "game": debt.game,
        "owed_by": debt.names[debt.debtor],
        "owed_to": debt.names[1 - debt.debtor],
        "counted": debt.counted,
        "message": duel_in_words(debt),
    }


@click.command()
@options.game
def rules(game: str) -> None:
    """Print a game's rules."""
    from netcore.platform.rules_pages import rules_text

    say(rules_text(game), newline=False)


def _levels(context: click.Context, option: click.Parameter, value: str) -> list[str]:
    return [options.LEVEL.convert(each.strip(), option, context) for each in value.split(",")]


@click.command(cls=options.GameCommand)
@options.game
@click.option(
    "--seats", required=True, callback=_levels, metavar="LEVEL,LEVEL,...", help="The bots."
)
@click.option("--games", required=True, type=click.IntRange(1, MAX_ARENA_GAMES), help="How many.")
@click.option("--seed", type=int, help="The same seed gives the same games.")
@options.game_options
@options.as_json
def arena(game: str, seats: list[str], games: int, seed: int | None, **flags: Any) -> None:
    """Let bots play each other, with open cards and no logs."""
    from netcore.arena import run_arena

    options.check_seats(game, len(seats), "--seats")
    seed = secrets.randbits(32) if seed is None else seed
    result = run_arena(game, seats, games, seed, options.chosen(game, flags))
    if flags["as_json"]:
        counts = {"games": result.games, "wins": result.wins, "draws": result.draws}
        say(json.dumps({**counts, **result.means, "seed": seed}))
        return
    for seat, (level, wins) in enumerate(zip(seats, result.wins, strict=True)):
        say(f"Seat {seat}  {level:6} {wins:7,} wins  {wins / games:6.1%}")
    means = ", ".join(f"{key.replace('_', ' ')} {mean:.1f}" for key, mean in result.means.items())
    summary = (f"{games:,} games, {result.draws:,} drawn", means, f"seed {seed}")
    say("; ".join(filter(None, summary)))


@click.command()
@click.option(
    "--listen",
    type=options.address(DEFAULT_RELAY_PORT),
    help="Default: every interface, port 4001. Port 0: any.",
)
def relay(listen: Address | None) -> None:
    """Run a transit relay, where friends behind NAT can meet."""
    from netcore.platform.interfaces import reachable_at
    from netcore.platform.relay_server import run_relay

    def announce(bound: Address) -> None:
        first, *others = reachable_at(bound)
        say(f"Relay open at {first}")
        for address in others:
            say(f"      also at {address}")
        say(f"Open a table on it with: {command('monsterboo', 'host', '--relay', first)}")

    run_relay(listen or Address(EVERYWHERE, DEFAULT_RELAY_PORT), announce)


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script that completes commands in your shell.

    For bash, put this in ~/.bashrc: eval "$(monsterboo completion bash)"
    """
    from click.shell_completion import shell_complete

    root = context.find_root().command
    shell_complete(root, {}, "monsterboo", "_MONSTERBOO_COMPLETE", f"{shell}_source")
