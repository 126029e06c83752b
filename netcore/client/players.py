"""Turns the members of a room or the seats of a table into the players of a scene."""

from collections.abc import Sequence
from dataclasses import replace

from netcore.avatars import Avatar, Avatars
from netcore.client.room_view import RoomView
from netcore.client.scenes import Player
from netcore.room.score import Scoreboard
from netcore.storage.friends import Acquaintance, Friends
from netcore.table.charter import Member, Place
from netcore.text import tell_apart, without_seat_number


def players_in(
    places: Sequence[Place], friends: Friends, score: Scoreboard, view: RoomView | None = None
) -> tuple[Player, ...]:
    """Return the players of a table, with what any room that it is in knows of them."""
    names = tell_apart([place.member.name for place in places])
    door_hosts, newcomers = (view.door_hosts(), view.newcomers()) if view else ({}, {})
    players = []
    for seat, place in enumerate(places):
        at_table = None if place.keeper == seat or place.bot else names[place.keeper]
        kept_by = at_table or (None if place.bot else door_hosts.get(place.member.identity))
        player = player_for(place.member, names[seat], place.bot, kept_by, friends, score)
        let_in_by = None if place.bot else newcomers.get(player.fingerprint)
        players.append(replace(player, let_in_by=let_in_by))
    return tuple(players)


def player_for(
    member: Member, name: str, bot: bool, kept_by: str | None, friends: Friends, score: Scoreboard
) -> Player:
    lasting = not (bot or kept_by)  # the key of a bot or a door guest is not its own
    known = friends.judge(member.name, member.fingerprint) if lasting else Acquaintance.UNKNOWN
    row = score.row(member.name, "" if bot else member.fingerprint)
    return Player(name, bot, member.fingerprint, known, kept_by, wins=row.won, played=row.played)


def with_avatars(players: Sequence[Player], avatars: Avatars) -> tuple[Player, ...]:
    """Give each their avatar, by their name without the number that tells namesakes apart."""

    def avatar(player: Player) -> Avatar:
        name = without_seat_number(player.name)
        return avatars.avatar((name, None if player.bot else player.fingerprint), name)

    return tuple(replace(player, avatar=avatar(player)) for player in players)
