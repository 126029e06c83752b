"""A position in a duel, and someone who reads about a move in it.

"Would" is what a card does if it takes effect on the table as it lies, however it is aimed, and
"could" is what it does for some aim. A sentence must hold in the true deal, and in another that the
seat cannot tell from it.
"""

from functools import cached_property

from netcore.games.needs import Move
from netcore.games.terrible import Kind, Phase, TerribleMonster, events
from tests.analysis.review.checker.duel_knowledge import possible_hands
from tests.analysis.review.checker.duel_trials import Trial
from tests.analysis.review.checker.reading import Language, amount

TERRIBLE, CUTE, WALL = MONSTERS = (Kind.TERRIBLE_MONSTER, Kind.CUTE_BEAST, Kind.MIRROR_WALL)
KINDS = dict(zip(TerribleMonster.faces, Kind, strict=True))
CARD = "|".join(KINDS)
TAKING = (Phase.SEEK, Phase.SALVAGE, Phase.DIVINE, Phase.DISCARD)

LANGUAGE = Language(
    card=(CARD, KINDS.get),
    list=(
        f"(?:{CARD})(?:(?:, | and )(?:{CARD}))*",
        lambda text: sorted(KINDS[name] for name in text.replace(" and ", ", ").split(", ")),
    ),
    who=("[Yy]our?|[Tt]hey|them|[Tt]heir", lambda word: word.lower().startswith("you")),
    would=("would|could", {"would": all, "could": any}.get),
    cards=amount("card"),
    chips=amount("chip"),
    throw=("Rock|Paper|Scissors", ["Rock", "Paper", "Scissors"].index),
)
says = LANGUAGE.says


class Position:
    """One seat's choice in a duel, against which a reason can be checked."""

    def __init__(self, dealer, seat):
        self.view, self.game, self.seat = dealer.view(seat), dealer.game.copy(), seat
        self.faces = {card: dealer.faces[card] for card in dealer.live}
        self.hands = possible_hands(self.view)
        self.true_hand = frozenset(self.game.hand(1 - seat, self.faces))
        assert self.true_hand in self.hands
        self._tables = {}

    def fault(self, text, move, played=None, heard=None):
        """`text` speaks for `move`, and perhaps against `played`."""
        other = max(self.hands, key=lambda hand: len(hand - self.true_hand))
        for hand in dict.fromkeys([self.true_hand, other]):
            reader = Reader(self, hand, move, played)
            if fault := LANGUAGE.first_fault(reader, text, set() if heard is None else heard):
                return fault
        return None

    def table(self, hand):
        """With the opponent holding `hand`."""
        if hand not in self._tables:
            game, faces = self.game, dict(self.faces)
            leaving = [c for c in game.hands[1 - self.seat] if game.kind(faces[c]) not in hand]
            coming = [card for card in game.deck if game.kind(faces[card]) in hand]
            for one, other in zip(leaving, coming, strict=True):
                faces[one], faces[other] = faces[other], faces[one]
            self._tables[hand] = Trial(game, faces)
        return self._tables[hand]


class Reader:
    """Reads one reason, and keeps track of the card that its sentences speak of."""

    def __init__(self, position, hand, move, played):
        self.position, self.game, self.me = position, position.game, position.seat
        self.move, self.played, self.now = move, played, position.table(hand)
        self.last = []  # the trials that the latest card spoken of can lead to

    def seat(self, mine):
        return self.me if mine else 1 - self.me

    @property
    def user(self):
        """Whose card is spoken of."""
        return self.game.opponent if self.game.phase is Phase.SABOTAGE else self.game.turn

    def named(self, move):
        """The cards that a move is about."""
        if move.action == "sabotage":
            return self.now.hand(1 - self.me)[move.target : move.target + 1]
        if move.action in ("revive", "banish", "salvage", "divine"):
            return [Kind(move.target)]
        return self.now.kinds(move)

    def suppose_they_hold(self, kind):
        hands = [hand for hand in self.position.hands if kind in hand]
        if hands and kind not in self.now.hand(1 - self.me):
            self.now = self.position.table(hands[0])
        return bool(hands)

    @cached_property
    def untouched(self):
        """The blows to come if no card takes effect."""
        return self.now.with_the_turn(self.game.turn).blows

    def before(self):
        """The table on which the card that is spoken of would be played."""
        if self.game.phase in TAKING:
            return self.now.holding_what_is_left_by(self.move)
        if self.game.phase is Phase.SABOTAGE:
            return self.now.with_the_turn(self.user)
        return self.now

    def trials(self, kind):
        """None if the card has no part in this choice, or the game ends before it can be played."""
        phase, casting, now = self.game.phase, self.game.casting, self.now
        if phase in (Phase.COUNTER, Phase.BREAK):
            answer = Move("break" if phase is Phase.BREAK else "pass")
            return now.after(answer).endings() if kind is casting.kind else []
        if phase in (Phase.SUMMON, Phase.REVIVE, Phase.BANISH):
            return [now.after(self.move)] if kind in (casting.kind, *self.named(self.move)) else []
        if phase is Phase.PLAY:
            chosen = [k for move in (self.move, self.played) if move for k in self.named(move)]
            return now.playing(kind) if kind in chosen else []
        if phase in TAKING and not self.game.plays_left and any(not b.life for b in self.untouched):
            return []
        return self.before().playing(kind)

    def does(self, kind, how, test):
        trials = self.trials(kind)
        passed = [bool(test(trial)) for trial in trials]
        self.last = [trial for trial, good in zip(trials, passed, strict=True) if good]
        return bool(trials) and how(passed)

    def does_nothing(self, kind):
        dull = (events.Played, events.Broke, events.Spent)
        return self.does(kind, all, lambda trial: is_only(trial, dull))

    def then(self, test):
        """Of a blow that follows the card just spoken of. That card must be playable this turn."""
        if self.game.phase in TAKING and not self.game.plays_left:
            return False
        return bool(self.last) and all(any(map(test, trial.blows)) for trial in self.last)


def is_only(trial, kinds):
    """Up to the end of the spell."""
    told = trial.told(object)
    end = next((at for at, event in enumerate(told) if isinstance(event, events.Spent)), len(told))
    return all(isinstance(event, kinds) for event in told[:end])


def in_play(game, seat):
    return {laid.kind for laid in game.monsters[seat]}


def hurt(trial, seat, **facts):
    blows = (blow for blow in trial.told(events.Hurt) if blow.seat == seat)
    return any(all(getattr(blow, name) == value for name, value in facts.items()) for blow in blows)
