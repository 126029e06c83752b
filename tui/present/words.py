"""Phrases that the app's screens and line mode share."""

import math
from collections.abc import Iterator, Sequence

from netcore.catalog import title_with
from netcore.client.scenes import (
    MAX_PAUSES,
    Activity,
    Format,
    Player,
    Presence,
    Quality,
    Reach,
    RoomScene,
    SeriesKind,
    SeriesScore,
    TableScene,
    is_playing,
)
from netcore.games.wording import counted, listed
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tui.language import say
from tui.present.waiting import scope_in_words

MAX_NAMED = 3  # people in one sentence

_ACTIVITY_TAGS = {
    Activity.PLAYING: "playing",
    Activity.RESULT: "at the result",
    Activity.WATCHING: "watching",
}

PACE_NOTE = "How quickly bots move, and how long you have to shout at them."
COMING_BACK = "The room is saved. To come back, run `monsterboo room`; you need no invite."
PRACTICE = "Practice: the cards that you could not see are dealt afresh. No log, and no score."


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(math.ceil(seconds), 0), 60)
    return f"{minutes}:{rest:02}"


def some_of(names: Sequence[str]) -> str:
    """List the names, or the first few and how many others there are."""
    rest = len(names) - MAX_NAMED + 1
    return listed(names if len(names) <= MAX_NAMED else [*names[: MAX_NAMED - 1], f"{rest} others"])


def as_new(let_in_by: str) -> str:
    return f"new, let in by {let_in_by}" if let_in_by else "new"


def newcomers_at(scene: TableScene) -> list[str]:
    """Return a sentence on each player whose key this player has not played with."""
    return [on_newcomer(player) for player in scene.players if player.let_in_by is not None]


def on_newcomer(player: Player) -> str:
    return f"{player.name} is {as_new(player.let_in_by or '')}."


def terms_in_words(terms: Terms) -> str:
    turns = f"{terms.turn_clock:g} s a turn" if terms.turn_clock else "No turn clock"
    options = "".join(f" · {name}: {value}" for name, value in terms.options.items())
    return f"{turns} · {terms.grace:g} s of grace if a link drops{options}"


def watching(scene: TableScene) -> str:
    """Return a sentence such as "Watching: Cy and 2 more.", or nothing if nobody watches."""
    named = scene.audience[:MAX_NAMED]
    rest = len(scene.audience) - len(named) + scene.strangers
    if not named:
        return f"Watching: {counted(rest, 'spectator')}." if rest else ""
    more = [f"{rest} more"] if rest else []
    return f"Watching: {listed([*named, *more])}."


def link_in_words(link: Quality) -> str:
    way = "direct" if link.direct else "relayed"
    return f"{way} {link.delay} ms" if link.delay else way


def link_tags(player: Player) -> list[str]:
    """Describe a player's link for a list, unless it is only an SSH guest's local one."""
    return [link_in_words(player.link)] if player.link and not player.kept_by else []


def links_at(scene: TableScene) -> dict[str, str]:
    """Return how this player reaches each other person who is here, by name."""
    return {
        player.name: link_in_words(player.link) if player.link else "via others"
        for seat, player in enumerate(scene.players)
        if seat != scene.view.seat and not player.bot and player.presence is Presence.HERE
    }


def relay_trouble(scene: RoomScene | TableScene) -> str | None:
    """Return what is wrong with the online relay, if it matters.

    At a table it matters only while someone is away, since direct links need no relay.
    """
    is_anyone_away = any(player.presence is Presence.AWAY for player in scene.players)
    if isinstance(scene, TableScene) and not is_anyone_away:
        return None
    return say(scene.online.trouble) if scene.online and scene.online.trouble else None


def invites_in(scene: RoomScene) -> dict[str, str]:
    """Map each of the room's invites to where it works, with the likeliest first."""
    invites = {invite: scope_in_words(scope) for invite, scope in scene.invites.items()}
    if not (scene.online_invite and scene.online):
        return invites
    if scene.online.reach is Reach.OFFLINE:
        return {**invites, scene.online_invite: "anywhere, once you are online"}
    return {scene.online_invite: "anywhere", **invites}


def cautions(scene: RoomScene | TableScene) -> list[str]:
    """Return the warnings that everyone should see about whom they are trusting."""
    return list(cautions_on(scene.players))


def cautions_on(players: Sequence[Player]) -> Iterator[str]:
    for player in players:
        if player.acquaintance is Acquaintance.NEW_KEY:
            yield f"! {player.name} has a new key. Ask whether it is really them."
        if player.kept_by:
            yield f"! {player.name} is on SSH, so {player.kept_by}'s machine holds their cards."


def on_leaving(scene: RoomScene | TableScene, has_door: bool) -> str:
    """Say what it would cost the others if the player left now."""
    parting, series = scene.parting, scene.series
    keeps_seat = isinstance(scene, TableScene) and scene.silent_opponent is not None
    withdraws = bool(series and series.leaving_withdraws and not keeps_seat)
    costs = ["Leaving the room forfeits your remaining games of the series."] * withdraws
    at_table = scene.go_between_for if isinstance(scene, TableScene) and is_playing(scene) else ()
    guests = [player.name for player in scene.players if player.kept_by]
    dependants = dict.fromkeys((*at_table, *parting.stranded))
    if cut := [name for name in dependants if name not in guests]:
        are = "is" if len(cut) == 1 else "are"
        costs.append(
            f"{listed(cut)} {are} linked to the others only through you, and would be cut off."
        )
    if has_door and isinstance(scene, TableScene) and scene.only_ssh_guests and is_playing(scene):
        costs.append("The table stays open until your SSH guests have their result.")
    elif has_door and parting.ssh_guests:
        costs.append("If you leave the room, your SSH guests have to go too.")
    if parting.next_host:
        costs.append(f"After you, {parting.next_host} becomes the host.")
    elif parting.closes:
        costs.append("Nobody else can host, so the room closes for tonight if you leave.")
    return " ".join(costs)


def who_is_ready(scene: TableScene) -> str:
    """Say which of those who have just played want to play again."""
    names = [player.name for player in scene.players if player.ready]
    return f"{listed(names)} {'wants' if len(names) == 1 else 'want'} to play again." * bool(names)


def on_pause(scene: TableScene) -> str:
    if not (pause := scene.pause):
        return ""
    who = "You have" if scene.has_paused else f"{scene.names[pause.by]} has"
    later = f"called a pause, from {'your' if scene.has_paused else 'their'} next turn"
    return f"{who} {'paused the game' if pause.until else later}."


def against_pausing(scene: TableScene) -> str | None:
    """Say why the player cannot call a pause, or return None if they can."""
    if not scene.pauses_left:
        return f"You have had your {MAX_PAUSES} pauses; let a bot play for you instead."
    return None


def on_resigning(scene: TableScene) -> str:
    if scene.silent_opponent is not None:
        return "If you resign, you lose this game."
    if len(scene.players) == 2:
        return "If you resign or leave, you lose this game."
    return "If you give up your seat, you cannot come back to this game."


def on_keeping_the_seat(scene: TableScene) -> str:
    """Say what leaving means while the only other person is silent, and otherwise nothing."""
    if scene.silent_opponent is None:
        return ""
    name = scene.names[scene.silent_opponent]
    if scene.view.seat in scene.awaited:
        return f"{name} is away. Make your move before you leave, or the game counts against you."
    return f"If you leave now, your seat is kept: it is your win, unless {name} comes back."


def on_absence(player: Player) -> str:
    if player.cut_off_by:
        return f"You were linked to {player.name} only through {player.cut_off_by}, who has gone."
    return f"{player.name} is away."


def format_in_words(format_: Format) -> str:
    match format_.style:
        case SeriesKind.FIRST_TO:
            return f"first to {counted(format_.length, 'win')}"
        case SeriesKind.WINNER_STAYS:
            return f"winner stays, {counted(format_.length, 'game')}"
    return "round robin"


def plan_in_words(plan: RoomScene | SeriesScore) -> str:
    game = title_with(plan.terms.game, plan.terms.options)
    return f"{game}, {format_in_words(plan.format)}" if plan.format else game


def room_tags(scene: RoomScene, index: int) -> list[str]:
    """Return the labels to show beside a member in the room's list, such as "host"."""
    player = scene.players[index]
    return [
        *["you"] * (index == scene.you),
        *["host"] * (index == scene.host),
        *["bot"] * player.bot,
        *["NEW KEY"] * (player.acquaintance is Acquaintance.NEW_KEY),
        *["blocked"] * player.blocked,
        *filter(None, [_ACTIVITY_TAGS.get(player.activity)]),
        *["over SSH"] * bool(player.kept_by),
        *["friend"] * (player.acquaintance is Acquaintance.FRIEND and not player.bot),
        *[as_new(player.let_in_by or "")] * (player.let_in_by is not None),
        *link_tags(player),
    ]


def on_the_absent(lacking: Sequence[str]) -> str:
    """Say who would miss the result if the player closed the table now, if anyone would."""
    have = "has" if len(lacking) == 1 else "have"
    news = f"{listed(lacking)} {have} dropped out without the result, and may be back for it."
    return news if lacking else ""
