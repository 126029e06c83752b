"""Decides what the local seats choose, and when.

The moment at which a bot answers is drawn before it looks at its cards.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from netcore.bots.base import Bot
from netcore.games.base import IllegalMove, offer_taken
from netcore.games.needs import Choose, Manner, Move, Offer, Seat
from netcore.node.questions import Ask
from netcore.node.replica import Replica
from netcore.pace import PACES, USUAL_PACE, Pace
from netcore.table.rounds import Intent

RACE_PAUSE = (0.4, 0.75)  # of the window, so that a person can shout first
MAX_RACE_WINDOW = 3.0  # bots do not dawdle just because the window is long
STAND_IN_LEVEL = "normal"  # moves for a player who has run out of time, or asked it to


@dataclass(frozen=True, slots=True)
class PlayStyle:
    """How the person's own seat is played, and how fast the bots are."""

    auto: str | None = None  # the level of a bot that plays it
    auto_delay: float = 0.0
    pauses: bool = True
    window: float | None = None  # a longer time to shout, for this player alone
    pace: str = USUAL_PACE  # against bots alone


class LocalSeats:
    """The seats that this machine plays: its person's, and those of the bots that it runs."""

    def __init__(
        self, replica: Replica, style: PlayStyle, make_bot: Callable[[str], Bot[Any]], rng: Random
    ) -> None:
        self.style = style
        self._replica, self._table = replica, replica.table
        self._make_bot, self._rng = make_bot, rng
        seating = replica.seating
        self._person = seating.person
        self._levels = dict(seating.levels)
        if style.auto and self._person is not None:
            self._levels[self._person] = style.auto
        self._solo = len(self._table.charter.people(self._table.charter.seats)) == 1
        self._step = -1
        self._opened = 0.0
        self._racing = False  # whether that step is a race
        self._events_seen = 0
        self._moments: dict[Seat, float] = {}
        self._intents: dict[Seat, Intent] = {}
        self._held_at: float | None = None
        self.paused = False  # the person has paused, so no local seat chooses

    def hold(self, held: bool, now: float) -> None:
        """Hold the bots and the window, where that keeps nobody waiting and stops no turn clock."""
        if held and self._solo and not self._table.charter.terms.turn_clock:
            self._held_at = now if self._held_at is None else self._held_at
        elif self._held_at is not None:
            prompt = self._prompt(now)
            lost, self._held_at = now - max(self._held_at, self._opened), None
            self._moments = {seat: moment + lost for seat, moment in self._moments.items()}
            if prompt and prompt.manner is Manner.RACE:
                self._opened += lost

    def stand_in(self, wanted: bool, now: float) -> None:
        """Let a bot play the person's seat, at the pace of any other bot, or stop it."""
        person, prompt = self._person, self._prompt(now)
        if person is None or self.style.auto or wanted == (person in self._levels):
            return
        self._intents.pop(person, None)
        if not wanted:
            del self._levels[person]
            self._moments.pop(person, None)
            return
        self._levels[person] = STAND_IN_LEVEL
        if prompt:
            self._moments[person] = now + self._pause(person, prompt)

    def skip_time(self, since: float, now: float) -> None:
        """Give back the time to choose that was lost to a frozen machine or a pause."""
        self._opened += max(0.0, now - max(since, self._opened))

    def clock_ends(self, now: float) -> float | None:
        """Return when the time for the open choice runs out, counted from when we saw it open."""
        prompt, terms = self._prompt(now), self._table.charter.terms
        clock = terms.window if prompt and prompt.manner is Manner.RACE else terms.turn_clock
        return self._opened + clock if prompt and clock else None

    def owing(self) -> list[Seat]:
        """Return the local seats that have to speak in the open step, and may."""
        local = () if self._replica.is_behind else self._replica.seating.keys
        awaited = (seat for seat in self._table.awaited() if seat in local)
        return [seat for seat in awaited if not self._replica.has_spoken(seat)]

    def ask(self, now: float) -> Ask | None:
        """Return the question that is open for the person, if any."""
        prompt = self._prompt(now)
        person = self._person
        if not prompt or self.paused or person in self._levels or person in self._intents:
            return None
        if person is None or person not in self.owing():
            return None
        if self._automatic_pass(person, prompt):
            return None
        return Ask(self._step, self._opened, self._deadline(prompt))

    def submit(self, step: int, move: Move, now: float) -> None:
        ask, prompt = self.ask(now), self._prompt(now)
        if ask and prompt and ask.step == step and self._person is not None:
            try:
                offer_taken(prompt, move, self._table.play.dealer.known.faces)
            except IllegalMove:
                return
            self._intents[self._person] = Intent(move)

    def due(self, now: float, *, hurry: bool = False) -> dict[Seat, Intent | None]:
        """Return the local seats that are ready to speak, with what each has chosen."""
        prompt = self._prompt(now)
        if prompt is None:
            return dict.fromkeys(self.owing())
        if (self.paused or self._held_at is not None) and not hurry:
            return {}
        ready = {seat: self._intent(seat, prompt, now, hurry) for seat in self.owing()}
        return {seat: intent for seat, intent in ready.items() if intent}

    def moments(self, now: float) -> Iterator[float]:
        """Yield the times at which a local seat can become due."""
        if prompt := self._prompt(now):
            yield from (self._moment(seat, prompt) for seat in self._moments)
            if (deadline := self._deadline(prompt)) is not None:
                yield deadline

    def _intent(self, seat: Seat, prompt: Choose, now: float, hurry: bool) -> Intent | None:
        if seat not in self._levels and seat in self._intents:
            return self._intents[seat]
        if offer := self._automatic_pass(seat, prompt):
            return _taking(offer)
        if seat in self._levels:
            if seat not in self._intents:
                self._intents[seat] = Intent(self._think(seat, self._levels[seat]))
            return self._intents[seat] if hurry or now >= self._moment(seat, prompt) else None
        deadline = self._deadline(prompt)
        if not hurry and (deadline is None or now < deadline):
            return None
        if prompt.manner is Manner.RACE:
            return _taking(prompt.offers[0])
        return Intent(self._think(seat, STAND_IN_LEVEL), timed_out=True)

    def _automatic_pass(self, seat: Seat, prompt: Choose) -> Offer | None:
        """Return the answer in a race that needs no asking: a pass, after another's shout.

        Another's shout may have been sent to us alone, or be dropped with its maker. So where a
        pass could lose the game, it is never made on that account.
        """
        if prompt.manner is not Manner.RACE:
            return None
        passing = prompt.offers[0]
        shouted = any(choice.offer != passing for choice in self._table.heard.values())
        return passing if shouted and not prompt.decisive else None

    def _think(self, seat: Seat, level: str) -> Move:
        return self._make_bot(level).choose(self._table.play.view(seat, self._step))

    def _prompt(self, now: float) -> Choose | None:
        """Return the open choice. On first seeing it, start its clock and draw the bots' delays."""
        play, prompt = self._table.play, self._table.play.prompt
        if prompt and self._step != self._table.step.number:
            big = any(event.highlight for event in play.history[self._events_seen :])
            head_start = now - self._opened if self._racing and not big else 0
            self._step, self._opened, self._intents = self._table.step.number, now, {}
            self._events_seen, self._racing = len(play.history), play.is_racing
            self._moments = {s: now + self._pause(s, prompt, big, head_start) for s in self._levels}
        return prompt

    @property
    def _pace(self) -> Pace:
        return PACES[self.style.pace if self._solo else USUAL_PACE]

    def _pause(self, seat: Seat, prompt: Choose, big: bool = False, head_start: float = 0) -> float:
        """Draw how long a bot waits. `head_start` is time that it had during the race before."""
        if seat == self._person and self.style.auto:
            return self.style.auto_delay if prompt.manner is Manner.TURN else 0
        if not self.style.pauses or prompt.manner is Manner.SECRET:
            return 0
        if prompt.manner is Manner.RACE:
            window = self._window() if self.style.window else min(self._window(), MAX_RACE_WINDOW)
            return window * self._rng.uniform(*RACE_PAUSE)
        pace = self._pace
        thinking = max(self._rng.uniform(*pace.thinking) - head_start, pace.breath)
        return thinking + pace.big_moment * big

    def _moment(self, seat: Seat, prompt: Choose) -> float:
        moment = self._moments[seat]
        if prompt.manner is not Manner.RACE or seat == self._person:
            return moment
        places = self._table.charter.places
        people = [s for s in self._table.awaited() if not places[s].bot]
        if self.style.pauses:
            return moment if people else min(moment, self._opened + self._pace.suspense)
        # With no pauses, a script at the keyboard still gets its say before the bots do.
        waiting = self._person in people and self._person not in self._levels
        return float("inf") if waiting else moment

    def _window(self) -> float:
        """Return the time to shout. A player's own longer one stays well short of overdue."""
        terms = self._table.charter.terms
        wanted = max(terms.window, self.style.window or 0) if self.style.pauses else float("inf")
        longest = terms.window + terms.turn_clock + terms.grace / 2
        return wanted if self._solo else min(wanted, longest)

    def _deadline(self, prompt: Choose) -> float | None:
        racing = prompt.manner is Manner.RACE
        allowed = self._window() if racing else self._table.charter.terms.turn_clock
        return self._opened + allowed if 0 < allowed < float("inf") else None


def _taking(offer: Offer) -> Intent:
    return Intent(Move(offer.action, offer.target))
