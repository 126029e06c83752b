"""What a member can do in a room."""

from contextlib import suppress
from dataclasses import replace

from netcore.client.client import check_confinement
from netcore.client.room_runner import RoomRunner
from netcore.client.scenes import RemovalEffects
from netcore.client.series_scene import series_score
from netcore.client.terms import in_full
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.room.host import RoomHost
from netcore.room.limits import MAX_BOTS, MAX_PRESENT
from netcore.room.participation import ENDING, Participation
from netcore.room.plan import Format
from netcore.room.statements import Key
from netcore.table.terms import Terms
from netcore.text import NAME, TITLE


class RoomControls:
    """A member's commands. Each raises a Problem if it cannot be done just now."""

    def __init__(self, runner: RoomRunner) -> None:
        self._runner, self._room, self._client = runner, runner.room, runner.client
        runner.wake()  # the room works once the caller's command has been carried out

    # Any member

    def set_ready(self, ready: bool) -> None:
        room = self._room
        if ready and not (room.host or room.series.shown):
            raise Problem(phrase("Nobody is the host just now; wait for one, or take the job."))
        room.set_ready(ready)

    def stop_start(self) -> None:
        self._room.stop_start()

    def rematch(self, seats: int) -> None:
        """Be ready again. For a host, the game then starts once so many others are."""
        self._room.set_ready(True)
        if self._room.as_host:
            self._room.as_host.again = seats

    def watch(self, game_id: str) -> None:
        self._runner.tables.watch(game_id)

    def play_on(self, game_id: str) -> None:
        """Take our seat again in an unfinished game."""
        self._runner.unfinished.play_on(game_id)

    def call_off(self, game_id: str) -> None:
        """Offer to end an unfinished game with no result, or agree to."""
        self._runner.unfinished.call_off(game_id)

    def rename(self, name: str) -> None:
        if not (name := NAME.whole(name)):
            raise Problem(phrase("A name needs a letter or two; type one."))
        if self._runner.tables.has_a_seat or self._room.consent.counting:
            raise Problem(phrase("Your name is in the game's charter; change it after the game."))
        self._client.rename(name)
        self._room.name = name

    def take_over(self) -> None:
        if self._room.is_door_guest:
            raise Problem(
                phrase("A guest on someone else's machine cannot host; ask one of the others to.")
            )
        if self._room.host:
            raise Problem(phrase("The room has a host; ask them to hand the job on."))
        if not self._room.can_take_over:
            raise Problem(phrase("The host may be back in a moment; try again in a few seconds."))
        self._room.take_over()

    def go_online(self) -> None:
        client, runner = self._client, self._runner
        check_confinement(client.acceptor.address or runner.membership.routes.relay, True)
        relays = client.relays(runner.membership.named_relay)
        if not self._room.is_door_guest:
            runner.go_online(relays)

    # Other members

    def removal(self, handle: str) -> RemovalEffects:
        room, key = self._room, self._member(handle)
        backers = tuple(room.name_of(k) for k in room.ledger.backers(key) if k != room.me)
        can_remove = room.ledger.can_remove(room.me, key)
        falling = room.admissions.removed_with(key) if can_remove else []
        if key not in falling:
            return RemovalEffects(can_remove, backers=backers[:MAX_PRESENT])
        names = room.names()
        others = [each for each in falling if each != key and each in names]
        can_keep = any(not room.ledger.admitted[each].door_guest for each in others)
        return RemovalEffects(True, tuple(names[each] for each in others), can_keep)

    def remove(self, handle: str, *, keep_guests: bool = False) -> None:
        """Remove a bot or a member. `keep_guests` vouches for those who would go with them."""
        if _key(handle) is None:
            return self._host.remove_bot(handle)
        room, key = self._room, self._member(handle)
        if not room.ledger.can_remove(room.me, key):
            raise Problem(
                phrase(
                    "Only the room's founder, or someone who let them in, can remove a member; "
                    "you can block them instead."
                )
            )
        falling, names = room.admissions.removed_with(key) if keep_guests else [], room.names()
        return room.admissions.remove(key, [k for k in falling if k != key and k in names])

    def block(self, handle: str, blocked: bool) -> None:
        room, key = self._room, self._member(handle)
        room.block(key, blocked)
        if room.gossip.is_blocked(key) != blocked:
            raise Problem(
                phrase("They share your identity, or you have blocked as many as you can.")
            )

    def _member(self, handle: str) -> Key:
        key = _key(handle)
        if not key or key == self._room.me or key not in self._room.ledger:
            raise Problem(phrase("Choose another person who is a member."))
        return key

    # A series

    def agree_to_forfeits(self, names: tuple[str, ...]) -> None:
        """Agree that the people whom the player was shown as `forfeiting` lose their games."""
        playing = self._series.playing
        score = series_score(self._room, playing) if playing else None
        if not (score and score.can_forfeit and score.forfeiting == names):
            raise Problem(
                phrase("That game can no longer be forfeited; see what the series waits for now.")
            )
        self._series.agree_to_forfeits()

    def let_friend_in(self, name: str) -> None:
        """Agree that a latecomer joins the series, which they do if all agree."""
        asking = (key for key in self._series.subjects if key and self._room.name_of(key) == name)
        if not (key := next(asking, None)):
            raise Problem(phrase("Nobody is asking to join the series just now."))
        self._series.agree(key)

    def end_series(self) -> None:
        """Agree that the series ends early, which it does if all agree."""
        self._series.agree(ENDING)

    def withdraw(self) -> None:
        self._series.withdraw()

    def put_series_aside(self) -> None:
        self._series.set_aside()

    def take_series_up(self) -> None:
        series = self._room.series
        if series.playing or not (series.aside and series.enter(series.aside)):
            raise Problem(phrase("You have no series to take up again."))

    @property
    def _series(self) -> Participation:
        if not self._room.series.playing:
            raise Problem(phrase("You are not playing a series just now."))
        return self._room.series

    # The host

    def start(self) -> None:
        if self._host.objection():
            raise Problem(phrase("The game cannot start just now; see who is ready."))
        self._host.start(self._client.clock.now())

    def set_game(self, terms: Terms, format_: Format | None) -> None:
        """Choose the next game. It starts on the host's word, whatever number was asked for."""
        plan = replace(self._host.agenda.plan, terms=terms, format=format_)
        if not plan.rules:
            raise Problem(phrase("This program does not have that game; choose another."))
        if refusal := plan.rules.refuses_options(terms.options):
            raise Problem(phrase("{refusal}; change it or leave it out.", refusal=refusal))
        plan = replace(plan, terms=in_full(terms), players=0)
        self._host.set_plan(replace(plan, bots=plan.bots[: plan.most_players - 1]))

    def add_bot(self, level: str) -> None:
        plan = self._host.agenda.plan
        if len(plan.bots) >= min(MAX_BOTS, plan.most_players - 1):
            raise Problem(phrase("There is no seat for another bot; remove one first."))
        self._host.add_bot(level)

    def hand_on(self, handle: str) -> None:
        room, key = self._room, _key(handle)
        if not key or key == self._host.me or key not in room.present:
            raise Problem(phrase("Choose another member who is here."))
        if room.ledger.admitted[key].door_guest:
            raise Problem(
                phrase("A guest on someone else's machine cannot host; choose someone else.")
            )
        room.hand_on(key)

    def new_words(self) -> None:
        if self._host:
            self._runner.invites.end_invite()

    def name_room(self, title: str) -> None:
        if not (title := TITLE.whole(title)):
            raise Problem(phrase("A name needs a letter or two; type one."))
        self._host.agenda = replace(self._host.agenda, title=title, kept=True)

    @property
    def _host(self) -> RoomHost:
        if not self._room.as_host:
            raise Problem(phrase("Only the host can do that."))
        return self._room.as_host


def _key(handle: str) -> Key | None:
    """Return the key that a member's handle stands for, or None for a bot's handle."""
    with suppress(ValueError):
        if len(handle) > NAME.cells:
            return bytes.fromhex(handle)
    return None
