"""The story of Monster Boo, in few words."""

from collections.abc import Sequence

from netcore.games.base import Event, Voice
from netcore.games.boo import events as boo
from netcore.games.boo.cards import Side, name_of, trait, trait_name
from netcore.games.needs import Seat
from tui.language import _, ngettext, sentences
from tui.present.data import Line, Tone
from tui.present.story import in_full


def merges_with(earlier: Sequence[Event], event: Event, voice: Voice) -> bool:
    """Merge a run of like claims by different players, whose cards are unknown."""
    run = (*earlier, event)
    plays = [e for e in run if isinstance(e, boo.Played) and e.card not in voice.faces]
    alike = len({trait(play.head, play.side) for play in plays}) == 1
    return alike and len({play.seat for play in plays if play.left} - {voice.you}) == len(run)


def summary(events: Sequence[Event], voice: Voice) -> Line | None:
    match events[-1]:
        case boo.Drew():
            return None
        case boo.Played(left=left):
            said = _claims([each for each in events if isinstance(each, boo.Played)], voice)
            return (
                Line(said, Tone.QUIET)
                if left
                else Line(sentences(said, _("Last card!")), Tone.NOTABLE)
            )
        case boo.Shouted() as shout if voice.you not in shout.shouters[1:]:
            return Line(on_a_shout(shout.seat, shout.accused, voice), Tone.NOTABLE)
        case boo.Verdict(face=int()) as verdict:
            return Line(judgement(verdict), Tone.GOOD if verdict.honest else Tone.BAD)
        case boo.TookPile(seat, cards=cards, aside=False):
            return Line(
                _taking(len(cards), None if seat == voice.you else voice.names[seat]), Tone.QUIET
            )
        case boo.Gave(seat, card=card, aside=False) if (
            card not in voice.faces and seat != voice.you
        ):
            return Line(_("{name} adds one more.", name=voice.names[seat]), Tone.QUIET)
        case boo.Headed(face=face):
            return Line(_("New pile: {monster}", monster=name_of(face)), Tone.QUIET)
        case boo.Flipped(Side.SHAPE):
            return Line(_("Now match SHAPE."), Tone.QUIET)
        case boo.Flipped():
            return Line(_("Now match COLOUR."), Tone.QUIET)
    return in_full(events[-1], voice)


def judgement(verdict: boo.Verdict) -> str:
    if verdict.face is None:
        return _("Nobody saw the card: it counts as a lie!")
    card = name_of(verdict.face)
    return _("{card}: true!", card=card) if verdict.honest else _("{card}: a lie!", card=card)


def _claims(plays: Sequence[boo.Played], voice: Voice) -> str:
    play, names = plays[-1], tuple(voice.names[each.seat] for each in plays)
    kind, face = trait_name(play.head, play.side), voice.faces.get(play.card)
    if face is not None and not play.is_true(face):
        both = {"kind": kind, "card": name_of(face)}
        if play.seat == voice.you:
            return _("You say {kind}, with {card}.", **both)
        return _("{name} says {kind}, with {card}.", name=names[0], **both)
    if play.seat == voice.you:
        return _("You say {kind}.", kind=kind)
    return ngettext(
        "{names} says {kind}.", "{names} say {kind}.", len(names), names=names, kind=kind
    )


def on_a_shout(shouter: Seat, accused: Seat, voice: Voice) -> str:
    names = voice.names
    if shouter == voice.you:
        return _("You boo {accused}!", accused=names[accused])
    if accused == voice.you:
        return _("{name} boos you!", name=names[shouter])
    return _("{name} boos {accused}!", name=names[shouter], accused=names[accused])


def _taking(cards: int, name: str | None) -> str:
    if name is None:
        return ngettext("You take {count} card.", "You take {count} cards.", cards)
    return ngettext("{name} takes {count} card.", "{name} takes {count} cards.", cards, name=name)
