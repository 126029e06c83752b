"""Sentences about a table, which its notices, its news and its details share."""

from netcore.client.scenes import Player, TableScene
from tui.language import _, ngettext, sentences
from tui.present.people import MAX_NAMED, on_newcomer


def on_check_words(words: str) -> str:
    return _("Check words: {words}.", words=words)


def on_using_check_words() -> str:
    return _("Read them aloud. If a friend has other words, you are not at the same table.")


def newcomers_at(scene: TableScene) -> list[str]:
    """Return a sentence on each player whose key this player has not played with."""
    return [on_newcomer(player) for player in scene.players if player.let_in_by is not None]


def on_the_audience(scene: TableScene) -> str:
    """Return a sentence such as "Watching: Cy and 2 more.", or nothing if nobody watches."""
    names = scene.audience[:MAX_NAMED]
    rest = len(scene.audience) - len(names) + scene.strangers
    if rest and not names:
        return ngettext("Watching: {count} spectator.", "Watching: {count} spectators.", rest)
    if rest:
        names += (ngettext("{count} more", "{count} more", rest),)
    return _("Watching: {names}.", names=names) if names else ""


def on_absence(player: Player) -> str:
    if not player.cut_off_by:
        return _("{name} is away.", name=player.name)
    return _(
        "You were linked to {name} only through {other}, who has gone.",
        name=player.name,
        other=player.cut_off_by,
    )


def on_pause(scene: TableScene) -> str:
    if not (pause := scene.pause):
        return ""
    if scene.has_paused and pause.until:
        return _("You have paused the game.")
    if scene.has_paused:
        return _("You have called a pause, from your next turn.")
    if pause.until:
        return _("{name} has paused the game.", name=scene.names[pause.by])
    return _("{name} has called a pause, from their next turn.", name=scene.names[pause.by])


def on_not_being_asked(scene: TableScene) -> str:
    """Say why the player is not asked although it is their turn, if there is a reason."""
    if scene.pause and scene.pause.until:
        return _("The game is paused.")
    return _("A bot plays for you.") if scene.has_stand_in else ""


def on_stand_ins(scene: TableScene) -> str:
    """Say for which of the other players a bot is playing, if for any."""
    others = (player for seat, player in enumerate(scene.players) if seat != scene.view.seat)
    names = tuple(player.name for player in others if player.stand_in)
    return _("A bot plays for {names}.", names=names) if names else ""


def who_wants_more(scene: TableScene) -> str:
    """Say which of those who have just played want to play again, if any do."""
    seats = [seat for seat, player in enumerate(scene.players) if player.ready]
    names = tuple(scene.names[seat] for seat in seats if seat != scene.view.seat)
    others = ngettext(
        "{names} wants to play again.", "{names} want to play again.", len(names), names=names
    )
    own = _("You want to play again.") if scene.view.seat in seats else ""
    return sentences(own, others if names else "")
