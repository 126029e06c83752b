"""What the commands verify, replay and history print for people. It gives every particular."""

from collections.abc import Iterator, Sequence

from netcore.formats.comparison import Comparison
from netcore.formats.report import Report
from netcore.formats.standings import Rival
from netcore.storage.friends import Acquaintance
from tui.language import _, ngettext, sentences
from tui.present.dates import DateForm, date_in_words
from tui.present.titles import title_of
from tui.present.verdict import comparison_in_words, explain, status_word

KEY_SHOWN = 9  # letters of a friend's fingerprint, with the gap among them


def verification(
    path: str,
    report: Report,
    keys: Sequence[Acquaintance],
    compared: Sequence[tuple[str, Comparison]],
) -> Iterator[str]:
    """Say what a log proves, whose each seat's key is, and how other logs of its game compare."""
    yield f"{printable(path)}: {status_word(report.status)}"
    yield from (f"  {line}" for line in explain(report, exact=True))
    if report.game:
        yield f"  {heading(report, report.started)}"
        for seat, name in enumerate(report.names):
            yield f"    {name}: {_on_the_seat(report, seat, keys[seat])}"
        # Translators: the spaces bring this value into line with the final hash's.
        yield "  " + _("Game id    {id}", id=str(report.game_id))
        yield "  " + _("Final hash {hash}", hash=str(report.final_hash))
    for other, comparison in compared:
        same = _("Same game as {path}.", path=printable(other))
        yield f"  {sentences(same, comparison_in_words(comparison))}"


def _on_the_seat(report: Report, seat: int, key: Acquaintance) -> str:
    player = report.players[seat]
    if player.bot:
        return _("a bot run by {name}", name=report.names[player.keeper])
    if player.keeper != seat:
        return _("a guest, with cards on {name}'s machine", name=report.names[player.keeper])
    whose = {
        Acquaintance.YOU: _("your key"),
        Acquaintance.FRIEND: _("a friend's key"),
        Acquaintance.UNKNOWN: _("an unknown key"),
        Acquaintance.NEW_KEY: _("a friend's name, but NOT their key"),
    }
    return f"{player.fingerprint}, {whose[key]}"


def heading(report: Report, seconds: float | None) -> str:
    """Say what was played, when, and by whom."""
    game, when = title_of(str(report.game), report.variant), date_in_words(seconds, DateForm.MINUTE)
    return f"{game}, {when}: {', '.join(report.names)}"


def score_with_key(rival: Rival) -> str:
    return ngettext(
        "{name} ({key}): you won {won} and they won {lost} of {count}.",
        "{name} ({key}): you won {won} and they won {lost} of {count}.",
        rival.games,
        name=rival.name,
        key=rival.fingerprint[:KEY_SHOWN],
        won=rival.won,
        lost=rival.lost,
    )


def printable(path: str) -> str:
    """Replace unprintable characters in a path, since a stranger may have chosen its name."""
    return "".join(c if c.isprintable() else "?" for c in path)
