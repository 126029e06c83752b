"""What a member can do in a room. Each raises Problem if it cannot be done just now."""

import time
from contextlib import suppress
from dataclasses import replace

from netcore.errors import Problem
from netcore.room.chair import Chair
from netcore.room.limits import MAX_BOTS
from netcore.room.series import Format
from netcore.room.statements import Key
from netcore.session.gathering import Gathering
from netcore.session.solo import in_full
from netcore.session.venue import check_confinement
from netcore.table.terms import Terms
from netcore.text import NAME, TITLE


class Controls:
    def __init__(self, gathering: Gathering) -> None:
        self._gathering, self._room, self._venue = gathering, gathering.room, gathering.venue
        gathering.stir()  # which takes effect once the caller has had its say

    # Any member

    def set_ready(self, ready: bool) -> None:
        room = self._room
        series = room.agenda.running if room.agenda else None
        if ready and not room.host:
            raise Problem("Nobody is the host just now; wait for one, or take the job.")
        if ready and series and series.place_of(room.me) is None:
            raise Problem("This series began without you; you can watch it, and play in the next.")
        room.set_ready(ready)

    def stop_start(self) -> None:
        self._room.stop_start()

    def rematch(self, seats: int) -> None:
        """A host's starts by itself once everyone is ready again."""
        self._room.set_ready(True)
        if self._room.chair:
            self._room.chair.again = seats

    def watch(self, game_id: str) -> None:
        self._gathering.tables.watch(game_id)

    def play_on(self, game_id: str) -> None:
        """Take our seat again in an unfinished game."""
        self._gathering.unfinished.play_on(game_id)

    def call_off(self, game_id: str) -> None:
        """Offer to end an unfinished game with no result, or agree to."""
        self._gathering.unfinished.call_off(game_id)

    def rename(self, name: str) -> None:
        if not (name := NAME.clean(name)):
            raise Problem("A name needs a letter or two; type one.")
        if self._gathering.tables.has_a_seat or self._room.consent.counting:
            raise Problem("Your name is in the game's charter; change it after the game.")
        self._venue.rename(name)
        self._room.name = name

    def take_over(self) -> None:
        if self._room.is_lodger:
            raise Problem("An SSH guest cannot host; ask one of the others to.")
        if self._room.host:
            raise Problem("The room has a host; ask them to hand the job on.")
        if not self._room.can_take_over:
            raise Problem("The host may be back in a moment; try again in a few seconds.")
        self._room.take_over()

    def go_online(self) -> None:
        venue, gathering = self._venue, self._gathering
        routes = gathering.membership.routes
        check_confinement(venue.gate.address or routes.relay, True)
        relays = venue.relays(gathering.doorway.named_relay)

        async def go() -> None:
            try:
                await venue.go_online(relays, None, routes.advertise)
            except Problem as problem:
                venue.post_notice(str(problem))
            gathering.going_online = False
            gathering.stir()

        if not (venue.online or gathering.going_online or self._room.is_lodger):
            gathering.going_online = True
            gathering.spawn(go())

    # The host

    def start(self) -> None:
        if objection := self._chair.objection():
            raise Problem(objection)
        self._chair.start(time.monotonic())

    def set_game(self, terms: Terms, format_: Format | None) -> None:
        """From then on a game starts on the host's word, whatever number was first asked for."""
        plan = replace(self._between_series().agenda.plan, terms=terms, format=format_)
        if not plan.rules:
            raise Problem("This program does not have that game; choose another.")
        if refusal := plan.rules.refuses_options(terms.options):
            raise Problem(f"{refusal}; change it or leave it out.")
        plan = replace(plan, terms=in_full(terms), players=0)
        self._chair.set_plan(replace(plan, bots=plan.bots[: plan.most_players - 1]))

    def add_bot(self, level: str) -> None:
        plan = self._between_series().agenda.plan
        if len(plan.bots) >= min(MAX_BOTS, plan.most_players - 1):
            raise Problem("There is no seat for another bot; remove one first.")
        self._chair.add_bot(level)

    def remove(self, handle: str) -> None:
        """A member or a bot. A person takes the invite with them."""
        chair, key = self._chair, _key(handle)
        if key is None:
            self._between_series().remove_bot(handle)
        elif key == chair.me:
            raise Problem("That is you; choose someone else.")
        else:
            self._room.remove(key)

    def hand_on(self, handle: str) -> None:
        room, key = self._room, _key(handle)
        if not key or key == self._chair.me or key not in room.present:
            raise Problem("Choose another member who is here.")
        if room.ledger.admitted[key].lodger:
            raise Problem("An SSH guest cannot host; choose someone else.")
        room.hand_on(key)

    def new_words(self) -> None:
        if self._chair:
            self._gathering.doorway.end_invite()

    def name_room(self, title: str) -> None:
        if not (title := TITLE.clean(title)):
            raise Problem("A name needs a letter or two; type one.")
        self._chair.agenda = replace(self._chair.agenda, title=title, kept=True)

    def end_series(self) -> None:
        self._chair.end_series()

    @property
    def _chair(self) -> Chair:
        if not self._room.chair:
            raise Problem("Only the host can do that.")
        return self._room.chair

    def _between_series(self) -> Chair:
        if self._chair.agenda.running:
            raise Problem("A series is under way; finish it or end it first.")
        return self._chair


def _key(handle: str) -> Key | None:
    """None for a bot's."""
    with suppress(ValueError):
        if len(handle) > NAME.cells:
            return bytes.fromhex(handle)
    return None
