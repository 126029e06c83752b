"""The count of the cards seen, held and claimed: as a table, and in sentences."""

from netcore.games.base import View, Voice
from netcore.games.boo import MonsterBoo, count
from netcore.games.boo.cards import KIND_NAMES, trait
from tui.language import _, ngettext, pgettext, say, sentences
from tui.present.board import CountShown
from tui.present.data import Line, Tone


def as_a_table(view: View[MonsterBoo], voice: Voice, press: str) -> CountShown:
    """`press` says how to close it."""
    game, side = view.game, view.game.side_after_boo
    rows, on_piles = count.rows(view, side), {trait(monster, side) for monster in game.monsters}
    # Translators: three headings of the count. With 4 letters each, it fits beside the board.
    headings = (pgettext("count", "seen"), pgettext("count", "held"), pgettext("count", "said"))
    lines = [
        Line(_("{name}: lied {lies} of {boos}", name=voice.names[seat], lies=lies, boos=boos))
        for seat, lies, boos in count.records(view)
        if boos
    ]
    if aside := count.set_aside(view):
        lines.append(Line(_("{number} set aside, unseen", number=aside), Tone.QUIET))
    each, fairies = rows[0].exist, rows[-1].exist
    return CountShown(
        _("{each} each at most", each=each)
        if game.decks > 1
        else _("{each} each, {fairies} Fairies", each=each, fairies=fairies),
        (
            tuple(Line(heading, Tone.QUIET) for heading in ("", *headings)),
            *(_row(row, row.kind in on_piles) for row in rows),
        ),
        tuple(lines),
        _("{press} to close the count.", press=press),
    )


def _row(row: count.KindCount, is_on_a_pile: bool) -> tuple[Line, ...]:
    tone = Tone.BAD if row.is_too_many else Tone.STRONG if is_on_a_pile else Tone.QUIET
    figures = (str(figure or "·") for figure in (row.seen, row.held, row.claimed))
    name = say(KIND_NAMES[row.kind]) + "!" * row.is_too_many
    return tuple(Line(cell, tone) for cell in (name, *figures))


def in_sentences(view: View[MonsterBoo], voice: Voice) -> list[str]:
    lines = [
        sentences(_kind(row, view.game.decks), _("That is too many.") if row.is_too_many else "")
        for row in count.rows(view, view.game.side_after_boo)
        if row.seen or row.held or row.claimed
    ]
    if aside := count.set_aside(view):
        lines.append(
            ngettext("Set aside, unseen: {count} card.", "Set aside, unseen: {count} cards.", aside)
        )
    lines += (
        ngettext(
            "{name} was caught lying in {lies} of {count} Boo.",
            "{name} was caught lying in {lies} of {count} Boos.",
            boos,
            name=voice.names[seat],
            lies=lies,
        )
        for seat, lies, boos in count.records(view)
        if boos
    )
    return lines or [_("There is nothing to count yet.")]


def _kind(row: count.KindCount, decks: int) -> str:
    places = row._asdict() | {"kind": KIND_NAMES[row.kind]}
    if decks > 1:
        return _(
            "{kind}: of at most {exist}, {seen} seen, {held} held and {claimed} claimed "
            "on the piles.",
            **places,
        )
    return _(
        "{kind}: of {exist}, {seen} seen, {held} held and {claimed} claimed on the piles.", **places
    )
