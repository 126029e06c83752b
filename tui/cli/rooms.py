"""The command that lists saved rooms."""

import json
from dataclasses import asdict

import click

from netcore.record.home import Home
from tui.cli import options
from tui.cli.terminal import say


@click.command()
@options.as_json
def rooms(as_json: bool) -> int:
    """List your saved rooms, newest first."""
    from netcore.games.wording import listed
    from netcore.record.rooms import distinct, saved_rooms
    from tui.words import score_in_words

    saved, faults = saved_rooms(Home.default())
    for room in distinct(saved):
        summary = room.summary
        if as_json:
            say(json.dumps(asdict(summary)))
            continue
        say(f"{summary.name} ({summary.id[:8]}), with {listed(m.name for m in summary.members)}")
        for row in summary.standings:
            say(f"  {score_in_words(row)}")
    for fault in faults:
        click.echo(fault, err=True)
    if not as_json:
        say(
            "Open one with: monsterboo room NAME"
            if saved
            else "No room is saved yet; host one, or join a friend's."
        )
    return 0
