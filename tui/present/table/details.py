"""What few people need to know about a table: keys, links, steps and hashes."""

from collections.abc import Iterator

from netcore.client.scenes import Ending, Presence, TableScene
from tui.language import _, ngettext, pgettext, sentences
from tui.present.online import reach_in_words
from tui.present.people import cautions, player_details
from tui.present.table.words import on_check_words, on_the_audience, on_using_check_words
from tui.present.terms import grace_in_words, terms_in_words
from tui.present.waiting import online_notice


def details_of(scene: TableScene) -> Iterator[str]:
    for seat, name in enumerate(scene.names):
        tags = ", ".join(_tags(scene, seat))
        yield _("Seat {number}: {name} ({tags}).", number=seat + 1, name=name, tags=tags)
    yield from (_("Note: {warning}", warning=text) for text in cautions(scene.players))
    if scene.online:
        yield sentences(reach_in_words(scene.online), online_notice(scene.online.relays))
    if not scene.solo:
        yield sentences(terms_in_words(scene.terms), grace_in_words(scene.terms))
    yield ngettext("{count} step verified.", "{count} steps verified.", scene.steps)
    if scene.check_words:
        yield sentences(on_check_words(scene.check_words), on_using_check_words())
    if audience := on_the_audience(scene):
        yield audience


def identifiers(scene: TableScene, ending: Ending) -> tuple[str, str]:
    """Return the lines by which two players can tell that they have the same log."""
    final = ending.report.final_hash or pgettext("hash", "none")
    return _("Game id: {id}", id=scene.game_id), _("Final hash: {hash}", hash=final)


def _tags(scene: TableScene, seat: int) -> Iterator[str]:
    player, is_you = scene.players[seat], seat == scene.view.seat
    if is_you:
        yield pgettext("tag", "you")
    yield from player_details(player)
    match player.presence:
        case Presence.HERE if not (is_you or player.bot or player.link):
            yield pgettext("link", "via others")
        case Presence.AWAY:
            yield pgettext("tag", "away")
        case Presence.LEFT:
            yield pgettext("tag of one who has left", "left")
        case Presence.REMOVED:
            yield pgettext("tag", "removed")
