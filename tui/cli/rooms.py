"""The command that lists saved rooms."""

import json
from dataclasses import asdict

import click

from netcore.formats.standings import UnfinishedDuel
from netcore.platform.home import Home
from tui.cli import options
from tui.cli.terminal import say


@click.command()
@options.as_json
def rooms(as_json: bool) -> int:
    """List your saved rooms, newest first."""
    from netcore.games.wording import listed
    from netcore.storage.rooms import distinct, saved_rooms
    from tui.member_words import told_apart
    from tui.score_words import duel_in_words, rival_in_words, score_in_words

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
    return 0


def debt_facts(debt: UnfinishedDuel) -> dict[str, object]:
    """Return a debt as JSON data."""
    from tui.score_words import duel_in_words

    assert debt.debtor is not None
    return {
        "game_id": debt.game_id,
        "game": debt.game,
        "owed_by": debt.names[debt.debtor],
        "owed_to": debt.names[1 - debt.debtor],
        "counted": debt.counted,
        "message": duel_in_words(debt),
    }
