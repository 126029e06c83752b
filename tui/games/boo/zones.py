"""The parts of the Monster Boo table that do not depend on what the player has chosen."""

from dataclasses import replace

from netcore.games.base import View, Voice
from netcore.games.boo import MonsterBoo
from netcore.games.boo.cards import Side
from netcore.games.boo.events import Verdict
from netcore.games.needs import Seat
from tui.games.boo.cards import face_up
from tui.games.boo.story import judgement, on_a_shout
from tui.language import _, ngettext, pgettext, sentences
from tui.present.board import CardShown, ChallengeShown, ZoneShown
from tui.present.data import Line, Tone

FACE_DOWN = CardShown()
PILE_KEYS = ("a", "s", "d")


def banner(game: MonsterBoo) -> str:
    """Say what has to be matched or, once a Boo is sure to flip that, what will have to be."""
    if game.side_after_boo is game.side or game.outcome:
        return _("Match the SHAPE") if game.side is Side.SHAPE else _("Match the COLOUR")
    return _("Next: match the COLOUR") if game.side is Side.SHAPE else _("Next: match the SHAPE")


def rule(game: MonsterBoo) -> str:
    """Return the id of the rule that the banner names."""
    return (game.side if game.outcome else game.side_after_boo).name.lower()


def pile(view: View[MonsterBoo], index: int, tag: Line | None, action: str) -> ZoneShown:
    """Return a pile's Monster and top card or, in a Boo, the card that was turned over."""
    game, own = view.game, view.game.piles[index]
    title = (pgettext("pile", "Left"), pgettext("pile", "Middle"), pgettext("pile", "Right"))[index]
    letter = "" if view.seat is None else PILE_KEYS[index].upper()
    zone = ZoneShown(f"pile:{index}", title, action=action, letter=letter)
    if own.monster is None:
        cards = [turned(game.verdict)] if game.verdict else []
        return replace(zone, note=pgettext("pile", "taken"), cards=tuple(cards))
    cards = [replace(face_up(own.monster, game.side), tag=tag)]
    if own.cards and own.cards[-1] in view.faces:
        cards.append(face_up(face := view.faces[own.cards[-1]], game.side))
        if game.play and game.play.card == own.cards[-1]:
            bluff = Line(pgettext("stamp on a card", "BLUFF!"), Tone.BAD)
            cards[-1] = replace(cards[-1], stamp=_true() if game.play.is_true(face) else bluff)
    elif own.cards:
        cards.append(FACE_DOWN)
    if game.play and game.play.pile == index and not game.verdict:
        zone = replace(zone, laid_by=game.play.seat)
    return replace(zone, note=f"+{len(own.cards)}", cards=tuple(cards))


def turned(verdict: Verdict) -> CardShown:
    card = FACE_DOWN if verdict.face is None else face_up(verdict.face, verdict.play.side)
    lie = Line(pgettext("stamp on a card", "LIE!"), Tone.BAD)
    return replace(card, stamp=_true() if verdict.honest else lie)


def _true() -> Line:
    # Translators: a stamp has at most 9 letters.
    return Line(pgettext("stamp on a card", "TRUE!"), Tone.GOOD)


def hand_of(view: View[MonsterBoo], seat: Seat, name: str) -> ZoneShown:
    """Return somebody else's hand. Only for a spectator are the known cards face up."""
    game, faces = view.game, view.faces if view.seat is None else {}
    side = game.side_after_boo
    cards = (face_up(faces[c], side) if c in faces else FACE_DOWN for c in game.hands[seat])
    return ZoneShown(f"seat:{seat}", name, cards_left(game, seat), tuple(cards), seat, row=1)


def cards_left(game: MonsterBoo, seat: Seat) -> str:
    if seat in game.out:
        return pgettext("a player at a table", "out")
    return ngettext("{count} card left", "{count} cards left", game.count(seat))


def news(verdict: Verdict, game: MonsterBoo, voice: Voice) -> Line:
    tones: dict[Seat | None, Tone] = {verdict.right: Tone.GOOD, verdict.wrong: Tone.BAD}
    text = sentences(judgement(verdict), _fate(verdict, game, voice))
    return Line(text, tones.get(voice.you, Tone.NOTABLE))


def challenge(verdict: Verdict, game: MonsterBoo, voice: Voice) -> ChallengeShown:
    shouter, accused = verdict.shouter, verdict.play.seat
    text, fate = on_a_shout(shouter, accused, voice), _fate(verdict, game, voice)
    return ChallengeShown(shouter, accused, verdict.wrong, _("BOO!"), text, fate)


def _fate(verdict: Verdict, game: MonsterBoo, voice: Voice) -> str:
    if verdict.wrong in game.out:
        return _("The pile is set aside.")
    if verdict.wrong == voice.you:
        return _("You take the pile.")
    return _("{name} takes the pile.", name=voice.names[verdict.wrong])
