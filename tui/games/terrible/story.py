"""A duel looked back on: its story in few words, and what the result says of it."""

from collections.abc import Iterable, Sequence

from netcore.games.awards import Award
from netcore.games.base import Event, Voice
from netcore.games.terrible import Kind
from netcore.games.terrible import events as duel
from netcore.games.terrible.figures import HABITS
from tui.games.terrible import art
from tui.language import _, ngettext, pgettext, say
from tui.present.board import Mention
from tui.present.data import Line, Tone
from tui.present.game_words import GameWords
from tui.present.story import in_full

_BIG = (duel.Entered, duel.Banished, duel.Hurt, duel.Countered, duel.Broke, duel.Transformed)


def summary(events: Sequence[Event], voice: Voice) -> Line | None:
    match event := events[-1]:
        case duel.Drew(drawn=drawn) if not drawn.are_known(voice):
            return None
        case duel.Entered(how="played") | duel.Spent(how="countered"):
            return None
        case duel.Deal():
            return Line(_("Five cards each."), Tone.QUIET)
        case duel.TurnBegan(seat):
            whose = (
                _("your turn") if seat == voice.you else _("{name}'s turn", name=voice.names[seat])
            )
            return Line(f"── {whose}", Tone.QUIET)
        case duel.Hurt():
            return Line(say(event.tell(voice)), Tone.BAD)
    return in_full(event, voice)


def mentions() -> Iterable[Mention]:
    return (Mention(say(kind.title), ink=art.ink(kind)) for kind in Kind)


def high_points(history: Sequence[Event], voice: Voice) -> list[tuple[str, str]]:
    points, turn = [], 0
    for event in history:
        if isinstance(event, duel.TurnBegan):
            turn = event.number
        elif isinstance(event, _BIG) or (isinstance(event, duel.Divined) and event.hit):
            points.append((_("Turn {number}", number=turn), say(event.tell(voice))))
    return points


def column_title(column: str) -> str:
    return {
        "plays": pgettext("column of a duel's result", "Plays"),
        "counters": pgettext("column of a duel's result", "Counters"),
        "breaks": pgettext("column of a duel's result", "Breaks"),
        "monsters": pgettext("column of a duel's result", "Monsters"),
        "damage": pgettext("column of a duel's result", "Damage"),
    }[column]


def award_words(award: Award) -> tuple[str, str]:
    card, number = tuple(Kind(kind).title for kind in award.about), award.number
    match award.id:
        case "whisker":
            return _("By a whisker"), _("won with one life left")
        case "own_enemy":
            return _("Own worst enemy"), _("was hit by their own {card}", card=card)
        case "mind_reader":
            return _("Mind reader"), _("named {card}, and took it", card=card)
        case "so_close":
            return _("So close"), _("had Terrible Monster in play, and lost it")
        case "unstoppable":
            return _("Unstoppable"), _("forced {card} through a counter", card=card)
        case "tamer":
            return _("Monster tamer"), _("let Terrible Monster loose")
        case "unhurt":
            return _("Not a scratch"), _("won without losing a life")
        case "spoilsport":
            countered = ngettext("countered {count} card", "countered {count} cards", number)
            return _("Spoilsport"), countered
        case "first_hit":
            return _("First blood"), _("struck with {card}", card=card)
        case "busy_hands":
            return _("Busy hands"), ngettext("played {count} card", "played {count} cards", number)
    return GameWords.award_words(award)


def chart_title() -> str:
    return _("Life over time")


def standing_words(standing: int) -> str:
    return _("life {number}", number=standing)


def habit_name(habit: str) -> str:
    return next((say(each) for each in HABITS if str(each) == habit), habit)
