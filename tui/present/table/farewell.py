"""What a player is told as they leave a session, where the words stay for them to read."""

from collections.abc import Iterator

from netcore.client.scenes import RoomScene, Scene, TableScene, ends_a_series, is_playing
from tui.language import _, say, sentences
from tui.present.ending import ending_words
from tui.present.leaving import COMING_BACK, LeaveSession, on_the_absent
from tui.present.series import series_in_words
from tui.present.session import SessionOwner


def on_staying(owner: SessionOwner) -> str:
    """Say for whom the program stays a little longer, if anyone lacks a result that it has."""
    if not owner.session.lacking or is_playing(owner.session.scene):
        return ""
    return sentences(on_the_absent(owner.session.lacking), _("Staying a little longer."), _ctrl_c())


def on_going(owner: SessionOwner, how: LeaveSession, *, early: bool) -> Iterator[str]:
    """Say what becomes of the seat or the room. It is `early` unless a game or series has ended."""
    scene = owner.session.scene
    if early:
        yield (
            _("You leave the room.") if isinstance(scene, RoomScene) else _("You leave the table.")
        )
    if early and isinstance(scene, TableScene):
        if how.keep_seat or scene.silent_opponent is not None:
            yield _("Your seat is kept.")
        elif scene.only_door_guests:
            yield sentences(_("It stays open until your guests have their result."), _ctrl_c())
    if isinstance(scene, RoomScene) and scene.is_saved and not (how.for_good or owner.guest):
        yield say(COMING_BACK)


def on_the_outcome(scene: Scene | None) -> str:
    """Say how a game or a series has just ended, if one has, to a guest whose screen is going."""
    if isinstance(scene, TableScene) and scene.ending:
        result = ending_words(scene)[0]
        if scene.series and scene.series.over:
            result = sentences(result, series_in_words(scene.series))
    elif scene and (series := ends_a_series(scene)):
        result = series_in_words(series)
    else:
        return ""
    return _("Game over. {result} Thank you for playing!", result=result)


def _ctrl_c() -> str:
    return _("Ctrl+C closes it now.")
