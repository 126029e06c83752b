"""A room's score and its unfinished games, as tables and as sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TypeVar

from netcore.avatars import Avatar
from netcore.client.scenes import Player, RoomScene
from netcore.formats.room_summary import RoomSummary
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.text import tell_apart
from tui.language import _, ngettext, pgettext, sentences
from tui.present.data import Line, Tone
from tui.present.people import as_new, marked_name
from tui.present.titles import title_of

KEY_START = 4  # letters of a fingerprint that tell namesakes apart

Scored = TypeVar("Scored", ScoreRow, Rival)


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """One row of a score's table."""

    name: str
    figures: tuple[int, ...]
    note: str = ""
    own: bool = False  # it is this player's
    avatar: Avatar | None = None  # if they are in the room


@dataclass(frozen=True, slots=True)
class ScoreSection:
    """One part of a score: a table, some lines below it, or both."""

    title: str
    columns: tuple[str, ...] = ()  # the headings of the figures
    rows: tuple[ScoreLine, ...] = ()
    lines: tuple[Line, ...] = ()
    sentences: tuple[str, ...] = ()  # the same again, for a front end with no tables


def saved_score(summary: RoomSummary) -> tuple[ScoreSection, ...]:
    return (
        *[rivals_section(summary.head_to_head)] * bool(summary.head_to_head),
        *[duels_section(summary.debts)] * bool(summary.debts),
        standings_section(_("All time"), summary.standings),
    )


def rivals_section(rivals: Sequence[Rival], people: Sequence[Player] = ()) -> ScoreSection:
    rivals = told_apart(rivals)
    return ScoreSection(
        _("Head to head"),
        (played_heading(), pgettext("column of wins", "You"), pgettext("column of wins", "They")),
        tuple(
            ScoreLine(
                _("You and {name}", name=each.name),
                (each.games, each.won, each.lost),
                avatar=_avatar_of(each, people),
            )
            for each in rivals
        ),
        sentences=tuple(map(_rival_in_words, rivals)),
    )


def duels_section(duels: Sequence[UnfinishedDuel]) -> ScoreSection:
    told = tuple(map(duel_in_words, duels))
    return ScoreSection(_("Unfinished games"), lines=tuple(map(Line, told)), sentences=told)


def standings_section(
    title: str,
    rows: Sequence[ScoreRow],
    newcomers: Mapping[str, str] = MappingProxyType({}),
    people: Sequence[Player] = (),
) -> ScoreSection:
    """`newcomers` says, by fingerprint, who has let in each person who is new to the player."""
    if not rows:
        return ScoreSection(title, lines=(Line(_("No game has counted yet."), Tone.QUIET),))
    columns = [played_heading(), won_heading(), pgettext("column of games", "Lost")]
    notes = []
    if any(row.silent for row in rows):
        columns.append(pgettext("column of games", "Silent"))
        notes.append(Line(_("Silent: lost by no longer answering."), Tone.QUIET))
    lines, told = [], []
    for row in told_apart(rows):
        name = marked_name(row.name, bot=not row.fingerprint)
        new = as_new(newcomers[row.fingerprint]) if row.fingerprint in newcomers else ""
        figures = (row.played, row.won, row.lost, row.silent)
        lines.append(ScoreLine(name, figures[: len(columns)], new, avatar=_avatar_of(row, people)))
        told.append(_row_in_words(f"{name} ({new})" if new else name, row))
    return ScoreSection(title, tuple(columns), tuple(lines), tuple(notes), tuple(told))


def _avatar_of(row: ScoreRow | Rival, people: Sequence[Player]) -> Avatar | None:
    """A person is known by their key, and a bot, which has none, by its name."""
    avatars = {each.name if each.bot else each.fingerprint: each.avatar for each in people}
    return avatars.get(row.fingerprint or row.name)


def played_heading() -> str:
    # Translators: The headings of the score's columns are best kept to 8 letters.
    return pgettext("column of games", "Played")


def won_heading() -> str:
    return pgettext("column of games", "Won")


def told_apart(rows: Sequence[Scored]) -> list[Scored]:
    """Return a score's rows, with the start of the key added to names that look alike."""
    people = [row for row in rows if row.fingerprint]
    told = tell_apart([row.name for row in people])
    alike = {row.fingerprint for row, name in zip(people, told, strict=True) if name != row.name}
    return [
        replace(row, name=f"{row.name} ({row.fingerprint[:KEY_START]})")
        if row.fingerprint in alike
        else row
        for row in rows
    ]


def _row_in_words(name: str, row: ScoreRow) -> str:
    if not row.silent:
        return _("{name}: won {won} of {played}.", name=name, won=row.won, played=row.played)
    return _(
        "{name}: won {won} of {played}, went silent in {silent}.",
        name=name,
        won=row.won,
        played=row.played,
        silent=row.silent,
    )


def _rival_in_words(rival: Rival) -> str:
    return ngettext(
        "You against {name}: {won} to {lost}, in {count} game.",
        "You against {name}: {won} to {lost}, in {count} games.",
        rival.games,
        name=rival.name,
        won=rival.won,
        lost=rival.lost,
    )


def own_duels(scene: RoomScene) -> list[UnfinishedDuel]:
    return [duel for duel in scene.unfinished if duel.you is not None]


def opponent(duel: UnfinishedDuel) -> str:
    """Name the other player in one of the player's own unfinished games."""
    return duel.names[1 - (duel.you or 0)]


def duel_in_words(duel: UnfinishedDuel) -> str:
    """Say how an unfinished game stands. Its English is a debt's `message` in `rooms --json`."""
    offer = None
    if duel.you in duel.calling_off:
        offer = _("You have offered to call it off.")
    elif duel.you is not None and duel.calling_off:
        offer = _("{name} has offered to call it off.", name=opponent(duel))
    return sentences(*_how_it_stands(duel), offer)


def _how_it_stands(duel: UnfinishedDuel) -> list[str]:
    game = title_of(duel.game)
    if duel.debtor is None:
        return [_("{game} with {name} is unfinished.", game=game, name=opponent(duel))]
    name, other = duel.names[duel.debtor], duel.names[1 - duel.debtor]
    if duel.you == duel.debtor:
        owed = _("{game}: you owe {name} a move.", game=game, name=other)
        if duel.counted:
            return [owed, _("It counts as your loss until you play on.")]
        return [owed, _("It will count as your loss until you play on.")]
    if duel.you is None:
        owed = _("{game}: a move is owed by {name} to {other}.", game=game, name=name, other=other)
        win = _("It is {other}'s win, unless {name} comes back.", name=name, other=other)
        return [owed, win] if duel.counted else [owed]
    if duel.counted:
        return [_("{game}: your win, unless {name} comes back.", game=game, name=name)]
    owed = _("{game}: a move is owed by {name}.", game=game, name=name)
    return [owed, _("It will be your win, unless they come back.")]
