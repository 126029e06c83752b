"""Phrases that the app's screens and line mode share."""

import math
from collections.abc import Iterator, Sequence

from netcore.games.wording import listed
from netcore.record.friends import Acquaintance
from netcore.session.scenes import LobbyScene, Player, Presence, Quality, Reach, Scene, TableScene
from netcore.table.terms import Terms


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(math.ceil(seconds), 0), 60)
    return f"{minutes}:{rest:02}"


def terms_in_words(terms: Terms) -> str:
    turns = f"{terms.turn_clock:g} s a turn" if terms.turn_clock else "No turn clock"
    options = "".join(f" · {name}: {value}" for name, value in terms.options.items())
    return f"{turns} · {terms.grace:g} s of grace if a link drops{options}"


def link_in_words(link: Quality) -> str:
    way = "direct" if link.direct else "relayed"
    return f"{way} {link.delay} ms" if link.delay else way


def link_tags(player: Player) -> list[str]:
    """For a list of players. An SSH guest's link is only from one process to another."""
    return [link_in_words(player.link)] if player.link and not player.kept_by else []


def links_at(scene: TableScene) -> dict[str, str]:
    """How this player reaches each other person who is here, by name."""
    return {
        player.name: link_in_words(player.link) if player.link else "via others"
        for seat, player in enumerate(scene.players)
        if seat != scene.view.seat and not player.bot and player.presence is Presence.HERE
    }


def relay_trouble(scene: LobbyScene | TableScene) -> str | None:
    """At a table it matters only while someone is away: direct links need no relay."""
    if isinstance(scene, TableScene) and all(
        p.presence is not Presence.AWAY for p in scene.players
    ):
        return None
    return scene.online.trouble if scene.online else None


def invites_in(scene: LobbyScene) -> dict[str, str]:
    """Each with where it works, and the likeliest first."""
    if not (scene.online_invite and scene.online):
        return dict(scene.invites)
    if scene.online.reach is Reach.OFFLINE:
        return {**scene.invites, scene.online_invite: "anywhere, once you are online"}
    return {scene.online_invite: "anywhere", **scene.invites}


OLD_PROTOCOL = "! An older client is here, so this is protocol 1: leaving can undo a turn or a Boo."


def cautions(scene: LobbyScene | TableScene) -> list[str]:
    """What everyone should know about whom they are trusting."""
    return [*cautions_on(scene.players), *[OLD_PROTOCOL] * (scene.protocol == 1)]


def cautions_on(players: Sequence[Player]) -> Iterator[str]:
    for player in players:
        if player.acquaintance is Acquaintance.NEW_KEY:
            yield f"! {player.name} has a new key. Ask whether it is really them."
        if player.kept_by:
            yield f"! {player.name} is on SSH, so {player.kept_by}'s machine holds their cards."


def on_leaving_guests(scene: Scene) -> str:
    """For a host with an SSH door, who is about to give up their seat."""
    if not isinstance(scene, TableScene) or not any(p.kept_by for p in scene.players):
        return ""
    if scene.only_lodgers:
        return " The table stays open until your SSH guests have their result."
    return " Your SSH guests lose their seats too."


def on_the_absent(lacking: Sequence[str]) -> str:
    """Who would miss the result if the player closed the table now, if anyone would."""
    have = "has" if len(lacking) == 1 else "have"
    news = f"{listed(lacking)} {have} dropped out without the result, and may be back for it."
    return news if lacking else ""
