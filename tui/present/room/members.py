"""The room's list of people, with their tags and scores."""

from collections.abc import Iterator
from functools import partial

from netcore.client.scenes import Activity, Player, RoomScene
from netcore.storage.friends import Acquaintance
from tui.language import pgettext
from tui.present.data import Line, Placement, Tone
from tui.present.people import guest_tag, let_in_tag
from tui.present.room.membership import about_member
from tui.present.room.offer import RoomOffer
from tui.present.room.shown import MemberShown


def list_members(offer: RoomOffer) -> Iterator[MemberShown]:
    """Yield everyone, and offer for each the action that opens what can be done about them."""
    scene = offer.scene
    for at, player in enumerate((*scene.players, *scene.absent)):
        id, here = f"member:{player.handle or player.name}", at < len(scene.players)
        effect = partial(about_member, offer, player, at == scene.you)
        offer.actions.add(id, player.name, effect, placement=Placement.BODY, lasting=True)
        tags = _tags(scene, at) if here else [Line(pgettext("tag", "not here"), Tone.QUIET)]
        score = _score(scene, player)
        yield MemberShown(
            player.name, player.avatar, id, player.bot, here, player.ready, score, tuple(tags)
        )


def _score(scene: RoomScene, player: Player) -> str:
    won, played = player.wins, player.played
    if scene.series and scene.in_series:
        row = next((row for row in scene.series.rows if row.entrant == player.entrant), None)
        won, played = (row.won, row.played) if row else (0, 0)
    return f"{won}/{played}" if played else ""


def _tags(scene: RoomScene, at: int) -> Iterator[Line]:
    player = scene.players[at]
    # Translators: A tag stands beside a name in a list, and is best kept to 12 letters.
    if player.acquaintance is Acquaintance.NEW_KEY:
        yield Line(pgettext("tag", "NEW KEY"), Tone.BAD)
    if player.kept_by:
        yield Line(guest_tag(), Tone.NOTABLE)
    if at == scene.you:
        yield Line(pgettext("tag", "you"))
    if at == scene.host:
        yield Line(pgettext("tag", "host"))
    if player.bot:
        yield Line(pgettext("tag", "bot"))
    if player.blocked:
        yield Line(pgettext("tag", "blocked"))
    if player.let_in_by is not None:
        yield Line(pgettext("tag", "new"))
    match player.activity:
        case Activity.PLAYING:
            yield Line(pgettext("tag", "playing"))
        case Activity.RESULT:
            yield Line(pgettext("tag", "at the result"))
        case Activity.WATCHING:
            yield Line(pgettext("tag", "watching"))
    if player.acquaintance is Acquaintance.FRIEND and not player.bot:
        yield Line(pgettext("tag", "friend"), Tone.QUIET)
    if player.let_in_by:
        yield Line(let_in_tag(player.let_in_by), Tone.QUIET)
