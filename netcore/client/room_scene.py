"""Turns a room into the scene that its member sees."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from netcore.catalog import GAMES
from netcore.client.client import Client
from netcore.client.invite_service import Invitation
from netcore.client.players import player_for, with_avatars
from netcore.client.room_view import RoomView
from netcore.client.scenes import Countdown, OpenTable, Player, Presence, RoomScene
from netcore.link.quality import Quality
from netcore.phrases import phrase
from netcore.room.agenda import Agenda
from netcore.room.room import Room
from netcore.room.score import Scoreboard
from netcore.room.series import Entrant, Series
from netcore.room.statements import Key
from netcore.room.status import Activity
from netcore.storage.friends import Acquaintance
from netcore.table.charter import Charter
from netcore.table.terms import Terms

_UNKNOWN_GAME = phrase(
    "The next game is one that this program lacks; upgrade monsterboo to play it."
)


def room_scene(
    client: Client,
    view: RoomView,
    agenda: Agenda,
    invitation: Invitation,
    links: Mapping[Key, Quality],
) -> RoomScene:
    room, plan = view.room, agenda.plan
    tonight, all_time, unfinished = view.scores()
    series, newcomers = view.series(), view.newcomers()
    entered = room.gossip.series.records[view.followed].series if series else None
    members = _members(view, links, entered, newcomers)
    here = [members[key] for key in room.present]
    log_index = room.gossip.log_index
    is_known = plan.rules and not plan.rules.refuses_options(plan.terms.options)
    return RoomScene(
        plan.rules or GAMES[Terms().game],
        plan.terms,
        with_avatars((*here, *_bots(agenda, entered, tonight)), view.avatars()),
        you=room.present.index(room.me),
        hosting=room.as_host is not None,
        capacity=plan.most_players,
        starts_when_full=bool(plan.players),
        invites={str(invite): where for invite, where in invitation.invites.items()},
        watchers=agenda.watchers,
        chat=client.chat.lines,
        notice=client.notice if is_known else _UNKNOWN_GAME,
        online=client.online_status,
        online_invite=str(invitation.online) if invitation.online else None,
        can_go_online=not (client.online or client.is_confined or room.is_door_guest),
        name=agenda.title,
        host=room.present.index(room.host) if room.host else None,
        hostless_until=room.hostless_until,
        can_take_over=room.can_take_over,
        objection=room.as_host.objection() if room.as_host else None,
        unready_by=room.consent.ended_by,
        next_up=_next_up(room),
        format=plan.format,
        series=series,
        countdown=_countdown(room, agenda),
        tables=tuple(OpenTable(t.charter.game_id.hex(), t.charter.names) for t in room.tables()),
        absent=tuple(player for key, player in members.items() if key not in room.present),
        tonight=tonight,
        all_time=all_time,
        arriving=len(set(log_index.offers.awaited()) - log_index.results.keys()),
        unfinished=unfinished,
        newcomers=newcomers,
        has_series_aside=room.series.aside is not None,
        parting=view.parting(),
    )


def _members(
    view: RoomView, links: Mapping[Key, Quality], series: Series | None, newcomers: dict[str, str]
) -> dict[Key, Player]:
    room, score, members = view.room, view.scores().tonight, {}
    names = room.names()
    for key, name in names.items():
        entry, here = room.ledger.admitted[key], key in room.present
        kept_by = names.get(entry.by, room.given_name(entry.by)) if entry.door_guest else None
        member = replace(entry.member, name=room.given_name(key))
        members[key] = replace(
            player_for(member, name, False, kept_by, view.friends, score),
            presence=Presence.HERE if here else Presence.AWAY,
            link=links.get(key),
            handle=key.hex(),
            entrant=series.place_of(key) if series else None,
            ready=view.is_ready(key),
            let_in_by=newcomers.get(member.fingerprint),
            blocked=room.gossip.is_blocked(key),
            activity=room.gossip.statuses[key].activity if here else Activity.GONE,
        )
    return members


def _bots(agenda: Agenda, series: Series | None, score: Scoreboard) -> Iterator[Player]:
    entrants = {entrant: at for at, entrant in enumerate(series.entrants if series else ())}
    for bot in agenda.plan.bots:
        row = score.row(bot.name, "")
        player = Player(bot.name, True, "", Acquaintance.UNKNOWN, handle=bot.name, ready=True)
        entrant = entrants.get(Entrant(bot.name))
        yield replace(player, wins=row.won, played=row.played, entrant=entrant)


def _countdown(room: Room, agenda: Agenda) -> Countdown | None:
    if counting := room.consent.counting:
        proposal, ends = counting
        return _counting(proposal.charter, ends, True)
    if signed := room.consent.signed:
        proposal = signed.proposal
    elif room.series.playing:
        return None
    elif room.host and agenda.proposals and agenda.proposals[0].countdown:
        proposal = agenda.proposals[0]
    else:
        return None
    stoppable = room.as_host is not None and not signed
    return _counting(proposal.charter, None, stoppable)


def _next_up(room: Room) -> tuple[str, ...]:
    if not (as_host := room.as_host):
        return ()
    party = as_host.party()
    return (*map(room.name_of, party.members), *party.bots)


def _counting(charter: Charter, ends: float | None, can_stop: bool) -> Countdown:
    seats = zip(charter.names, charter.places, strict=True)
    bots = frozenset(name for name, place in seats if place.bot)
    return Countdown(charter.game_id.hex(), charter.names, ends, can_stop, bots)
