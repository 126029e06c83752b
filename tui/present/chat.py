"""The chat in the player's language: what was typed, taunts, and the room's own news."""

from netcore.client.scenes import ChatLine, Taunt, news
from netcore.phrases import Phrase, phrase
from tui.language import _, ngettext, say
from tui.present.data import Line, Tone

_TAUNTS = {
    Taunt.YES: phrase("Yesss!"),
    Taunt.NO: phrase("Nooo!"),
    Taunt.DOUBT: phrase("Uh-huh. Sure."),
    Taunt.INNOCENCE: phrase("I would never lie."),
    Taunt.THREAT: phrase("Fear me!"),
    Taunt.PRAISE: phrase("Good one!"),
}


def line_of(line: ChatLine) -> Line:
    match line.text:
        case Taunt() as taunt:
            return Line(taunt_text(taunt), Tone.CHAT, line.name)
        case Phrase() | str() as text:
            return Line(say(text), Tone.CHAT if line.name else Tone.GOOD, line.name)
    return Line(_news_in_words(line.text), Tone.GOOD)


def taunt_text(taunt: Taunt) -> str:
    return say(_TAUNTS[taunt])


def _news_in_words(told: news.News) -> str:
    match told:
        case news.Arrived(name):
            return _("{name} is in the room.", name=name)
        case news.NewHost(None):
            return _("You are the host now.")
        case news.NewHost(str(name)):
            return _("{name} is the host now.", name=name)
        case news.CutOff(names, through):
            return on_being_cut_off(names, through)
        case news.MemberRemoved():
            return _on_a_removal(told)
        case news.VouchTakenBack():
            return _on_a_vouch(told)
        case news.Forfeited(names):
            return ngettext(
                "{names} forfeited a game.",
                "{names} each forfeited a game.",
                len(names),
                names=names,
            )
        case news.Withdrew(names):
            return ngettext(
                "{names} has left the series.",
                "{names} have left the series.",
                len(names),
                names=names,
            )
        case news.StartStopped(()):
            return _("The start is off.")
        case news.StartStopped(names):
            return ngettext(
                "{names} stopped the start.", "{names} stopped the start.", len(names), names=names
            )
        case news.StartFailed():
            return _("The game could not start, because someone dropped out.")
        case news.CalledOff(names):
            return _("The game between {names} is called off.", names=names)
        case news.SeriesDropped():
            return _(
                "The series that was under way could not be carried over to this version. "
                "Its finished games still count in the score."
            )
        case news.NotSent():
            return _("That was not sent: you are typing too fast. Wait a moment.")
    raise NotImplementedError(told)


def on_being_cut_off(names: tuple[str, ...], through: tuple[str, ...]) -> str:
    return ngettext(
        "You were linked to {names} only through {through}, who has left.",
        "You were linked to {names} only through {through}, who have left.",
        len(through),
        names=names,
        through=through,
    )


def _on_a_removal(told: news.MemberRemoved) -> str:
    by, name, others = told.by, told.name, told.with_them
    if by is None and others:
        return _("You removed {name} from the room, and so {others} too.", name=name, others=others)
    if by is None:
        return _("You removed {name} from the room.", name=name)
    if others:
        return _(
            "{by} removed {name} from the room, and so {others} too.",
            by=by,
            name=name,
            others=others,
        )
    return _("{by} removed {name} from the room.", by=by, name=name)


def _on_a_vouch(told: news.VouchTakenBack) -> str:
    if told.by is None:
        return _("You stopped vouching for {name}, but others still do.", name=told.name or "")
    if told.name is None:
        return _("{by} stopped vouching for you, but others still do.", by=told.by)
    return _("{by} stopped vouching for {name}, but others still do.", by=told.by, name=told.name)
