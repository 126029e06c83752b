"""Who is new, who is not ready, and what a removal would do, in the words of every interface."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from netcore.client.scenes import RemovalEffects, RoomScene
from netcore.formats.standings import Rival, ScoreRow
from netcore.games.wording import listed
from netcore.text import tell_apart
from tui.present.words import as_new, some_of

ON_BLOCKING = "You will not hear them or be seated with them. It changes nothing for the others."

Scored = TypeVar("Scored", ScoreRow, Rival)


def told_apart(rows: Sequence[Scored]) -> list[Scored]:
    """Return a score's rows, with the start of the key added to names that look alike."""
    people = [row for row in rows if row.fingerprint]
    told = tell_apart([row.name for row in people])
    alike = {row.fingerprint for row, name in zip(people, told, strict=True) if name != row.name}
    return [
        replace(row, name=f"{row.name} ({row.fingerprint[:4]})")
        if row.fingerprint in alike
        else row
        for row in rows
    ]


def new_tag(row: ScoreRow, newcomers: Mapping[str, str]) -> str:
    return as_new(newcomers[row.fingerprint]) if row.fingerprint in newcomers else ""


def waiting_for_readiness(scene: RoomScene) -> str:
    """Say who is not ready yet. The text is empty if all the others are ready."""
    others = (player for at, player in enumerate(scene.players) if at != scene.you)
    names = [player.name for player in others if not (player.ready or player.blocked)]
    return f"Waiting for {some_of(names)} to be ready." if names else ""


def on_sitting_out(scene: RoomScene) -> str:
    """Say why the player would not be seated though they are ready, if that is so."""
    names = [player.name for player in scene.players if player.blocked and player.ready]
    reason = f"You sit out while {some_of(names)}, whom you have blocked, is ready."
    return reason if names and scene.is_ready and not scene.hosting else ""


def on_too_few_seats(scene: RoomScene) -> str:
    if not scene.would_sit_out:
        return ""
    return f"{scene.would_sit_out} of you would sit out the whole series."


def on_removal(name: str, removal: RemovalEffects) -> str:
    """Say what removing a member would do, or why the player cannot remove them."""
    if not removal.possible:
        who = listed(dict.fromkeys(("the room's founder", *removal.backers)))
        can = f"That is up to {who}." if removal.backers else "Nobody can remove the founder."
        return f"You cannot remove {name}. {can} You can block them, for yourself alone."
    if removal.backers:
        vouch = "vouches" if len(removal.backers) == 1 else "vouch"
        return (
            f"You can take back your word for {name}, but they stay a member while "
            f"{listed(removal.backers)} {vouch} for them."
        )
    falling = f" {listed(removal.falling)} came in through them, and would go too."
    return f"Send {name} away? The invite gets new words.{falling * bool(removal.falling)}"
