"""What a player can do with their seat: wait for the others, pause, hand it to a bot, or resign."""

from dataclasses import dataclass
from functools import partial

from netcore.client.scenes import MAX_PAUSES, Decision, Presence, TableScene, is_playing
from tui.language import _, ngettext, pgettext
from tui.present.data import Placement
from tui.present.ending import dilemma_in_words
from tui.present.keys import has_keyboard
from tui.present.presenter import ActionList, How, Inform
from tui.present.session import SessionOwner
from tui.present.table.leaving import pause_key, resigning, stand_in_key

PLAY_ON = "play_on"  # the id of taking the seat back from a stand-in


@dataclass(frozen=True, slots=True)
class DilemmaShown:
    """The question that a game asks when it cannot go on. Its answers are ids, the safest first."""

    title: str
    text: str
    answers: tuple[str, ...]


def offer_seat(actions: ActionList, owner: SessionOwner, scene: TableScene, how: How) -> None:
    """Offer "wait", "pause", "away" and "resign", and with a stand-in, PLAY_ON."""
    session, add = owner.session, partial(actions.add, lasting=True)
    away = tuple(p.name for p in scene.players if p.presence is Presence.AWAY and not p.bot)

    def wait() -> Inform:
        session.decide(Decision.WAIT)
        waiting = _("You keep waiting for {names}.", names=away) if away else _("You keep waiting.")
        return Inform(waiting)

    if not is_playing(scene):
        return
    if scene.has_stand_in:
        add(PLAY_ON, _("play on yourself"), partial(session.stand_in, False), "space")
    among_people = not scene.solo  # against bots, these are under "More", and have no keys
    add(
        "wait",
        pgettext("in the bar of keys", "wait"),
        wait,
        pgettext("key on table: wait longer", "w"),
        refusal=None if away or scene.dilemma else _("Nobody is away just now."),
        about=_("Wait longer for someone who is away.") if among_people else "",
    )
    add(
        "pause",
        _("play on") if scene.has_paused else pgettext("in the bar of keys", "pause"),
        partial(session.call_pause, not scene.has_paused),
        *[pause_key()] * (among_people or scene.has_paused),
        refusal=None if scene.has_paused or scene.pauses_left else _no_more_pauses(),
        about=_("Pause the game, or play on."),
    )
    add(
        "away",
        _("let a bot play for me"),
        partial(session.stand_in, True),
        *[stand_in_key()] * among_people,
        placement=Placement.MORE,
        about=_("Let a bot play for you until you press a key.")
        if has_keyboard(how)
        else _("Let a bot play for you until you are back."),
    )
    add(
        "resign", _("give up this game"), partial(resigning, owner, scene), placement=Placement.MORE
    )


def offer_dilemma(
    actions: ActionList, owner: SessionOwner, scene: TableScene
) -> DilemmaShown | None:
    if not scene.dilemma or scene.ending:
        return None
    labels = {
        Decision.WAIT: _("Keep waiting"),
        Decision.STOP: _("Stop, and keep my seat"),
        Decision.GO_ON: _("Go on without them"),
    }
    answers = {f"decide:{each.name.lower()}": each for each in scene.dilemma.choices}
    for id, decision in answers.items():
        decide = partial(owner.session.decide, decision)
        actions.add(id, labels[decision], decide, placement=Placement.BODY, lasting=True)
    return DilemmaShown(_("The game is waiting"), dilemma_in_words(scene.dilemma), tuple(answers))


def _no_more_pauses() -> str:
    return ngettext(
        "You have had your {count} pause. A bot can play for you.",
        "You have had your {count} pauses. A bot can play for you.",
        MAX_PAUSES,
    )
