"""What a player is asked before they give up a game, or go for tonight."""

from dataclasses import dataclass
from functools import partial

from netcore.client.scenes import LONGEST_PAUSE, RoomScene, Scene, TableScene, is_playing
from tui.language import _, pgettext, sentences
from tui.present.data import Placement
from tui.present.keys import leave_key
from tui.present.leaving import LeaveSession, on_leaving, on_the_absent
from tui.present.presenter import ActionList, Request, Sequel
from tui.present.question import AnswerOption, Question
from tui.present.session import SessionOwner
from tui.present.times import duration


@dataclass(frozen=True, slots=True)
class Quit(Request):
    """End the session, and give nothing up: a game that could go on keeps its seat."""


def leave_between_games(owner: SessionOwner, scene: Scene) -> Sequel:
    """Quit, but ask first if that would cost someone else anything."""
    cost = on_the_absent(owner.session.lacking)
    if isinstance(scene, RoomScene | TableScene):
        cost = sentences(on_leaving(scene, owner.has_door), cost)
    if owner.waits_for_guests:
        cost = _("Your guests are still playing, and would lose their seats.")
    if not cost:
        return Quit()
    answers = [_stay(), AnswerOption("leave", _("Leave anyway"), Quit)]
    return Question(_("Leave for tonight?"), cost, answers)


def offer_ways_out(
    actions: ActionList, owner: SessionOwner, scene: TableScene, *room_keys: str
) -> None:
    """Offer "leave", and if there is a room to go back to, "room", which then has its key."""
    leave, add = partial(_leave_the_table, owner, scene), partial(actions.add, lasting=True)
    if scene.in_room and not is_playing(scene):
        add("leave", _("leave for tonight"), leave, placement=Placement.MORE)
        label, about = pgettext("in the bar of keys", "room"), _("Go back to the room.")
        add("room", label, owner.session.go_back, *room_keys, leave_key(), about=about)
    else:
        about = _("Leave the game. Ctrl+C quits at once, and keeps your seat.")
        if owner.guest:  # who may have no keyboard
            about = _("Leave the game.")
        add("leave", _("leave"), leave, leave_key(), about=about if is_playing(scene) else "")


def _leave_the_table(owner: SessionOwner, scene: TableScene) -> Sequel:
    """Ask a player or a spectator what they mean by leaving."""
    if is_playing(scene):
        return _on_leaving_a_seat(owner, scene)
    if scene.ending or scene.in_room:
        return leave_between_games(owner, scene)
    return Question(
        _("Stop watching?"), "", [_stay(), AnswerOption("leave", _("Leave"), LeaveSession)]
    )


def resigning(owner: SessionOwner, scene: TableScene) -> Question:
    answers = [_stay(), _resign(owner, scene)]
    return Question(_("Give up this game?"), _on_resigning(scene), answers)


def _on_leaving_a_seat(owner: SessionOwner, scene: TableScene) -> Question:
    session, title, answers = owner.session, _("Leave the game?"), [_stay()]
    if scene.solo and not scene.in_room:
        answers.append(AnswerOption("keep", _("Keep it for later"), Quit))
        answers.append(AnswerOption("leave", _giving_up(scene), LeaveSession))
        return Question(title, _("If you keep the game, you can go on with it later."), answers)
    if scene.pauses_left and not scene.has_paused:
        label = _("Pause, for up to {time}", time=duration(LONGEST_PAUSE))
        answers.append(AnswerOption("pause", label, partial(session.call_pause, True), pause_key()))
    stand_in = partial(session.stand_in, True)
    answers.append(AnswerOption("away", _("Let a bot play for me"), stand_in, stand_in_key()))
    if scene.in_room or len(scene.players) == 2:
        answers.append(_resign(owner, scene))

    def leave() -> LeaveSession:  # as they were told, even if the other player has come back
        return LeaveSession(keep_seat=bool(keeping) and is_playing(session.scene))

    if keeping := _on_keeping_the_seat(scene):
        label = _("Leave, and keep my seat")
    else:
        label = _("Leave for tonight") if scene.in_room else _("Leave")
    costs = sentences(keeping, _on_resigning(scene), on_leaving(scene, owner.has_door))
    return Question(title, costs, [*answers, AnswerOption("leave", label, leave)])


def pause_key() -> str:
    return pgettext("key on table: pause", "z")


def stand_in_key() -> str:
    return pgettext("key on table: let a bot play", "o")


def _stay() -> AnswerOption:
    return AnswerOption("stay", _("Stay"))


def _resign(owner: SessionOwner, scene: TableScene) -> AnswerOption:
    label = _giving_up(scene)
    if scene.in_room and len(scene.players) == 2:
        label = _("Resign, and stay in the room")
    elif scene.in_room:
        label = _("Give up, and stay in the room")
    return AnswerOption("resign", label, owner.session.resign)


def _giving_up(scene: TableScene) -> str:
    return _("Resign") if len(scene.players) == 2 else _("Give up")


def _on_resigning(scene: TableScene) -> str:
    if scene.silent_opponent is not None:
        return _("If you resign, you lose this game.")
    if len(scene.players) == 2:
        return _("If you resign or leave, you lose this game.")
    return _("If you give up or leave, you cannot come back to this game.")


def _on_keeping_the_seat(scene: TableScene) -> str:
    """Say what leaving means while the only other person is silent, and otherwise nothing."""
    if scene.silent_opponent is None:
        return ""
    name = scene.names[scene.silent_opponent]
    if scene.view.seat in scene.awaited:
        return _(
            "{name} is away. Make your move before you leave, or the game counts against you.",
            name=name,
        )
    return _(
        "If you leave now, your seat is kept: it is your win, unless {name} comes back.", name=name
    )
