"""What a card of a duel would do on the table as it lies, in sentences for one seat."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from netcore.bots.terrible.normal import CUTE, KEEP, TERRIBLE
from netcore.games.needs import Card, Seat
from netcore.games.terrible import FaceUp, Kind, TerribleMonster
from netcore.games.terrible.cards import MONSTERS, kind_of
from netcore.games.terrible.rules import STUDY_DISCARD, STUDY_DRAWS
from netcore.games.terrible.state import SEATS, Blow
from tui.games.terrible.review import effect_words as words

Sides = Mapping[Seat, Set[Kind]]  # the monsters in play


class Effect(NamedTuple):
    """What one card would do: a sentence, and the facts from which more can be said."""

    sentence: str
    sides: Sides | None = None  # the monsters in play afterwards, if the card changes them
    wasted: bool = False  # it does nothing, or harms its own player
    damage: Blow | None = None  # the damage that it deals at once


class Effects:
    """Works out what the cards that `seat` could play would do, in words for `you`.

    `hand` is what `seat` holds, or if that is hidden, may hold. `known` is what you know to be in
    the opponent's hand.
    """

    def __init__(
        self, game: TerribleMonster, you: Seat, seat: Seat, hand: Set[Kind], known: Set[Kind]
    ) -> None:
        self._game, self._you, self._seat, self._hand, self._known = game, you, seat, hand, known
        self._sides = {at: {laid.kind for laid in game.monsters[at]} for at in SEATS}
        self._discard = {laid.kind for laid in game.discard}
        self._yours = seat == you

    def of(self, kind: Kind) -> Effect:
        game, yours = self._game, self._yours
        rival_cards = len(game.hands[1 - self._seat])
        match kind:
            case Kind.TERRIBLE_MONSTER if Kind.SUMMONS in self._hand:
                return self._summons()
            case Kind.CUTE_BEAST | Kind.MIRROR_WALL:
                return self.entering(kind)
            case Kind.FIREBALL:
                return self._fireball()
            case Kind.SUMMONS if self._hand & MONSTERS:
                return self._summons()
            case Kind.REVIVE if dead := self._discard & MONSTERS:
                return self._best(self._bringing(kind, monster) for monster in sorted(dead))
            case Kind.TRANSFORM:
                return self._transform()
            case Kind.BANISH if any(game.monsters):
                monsters = sorted(self._sides[1 - self._seat]) + sorted(self._sides[self._seat])
                several = len(monsters) > 1
                return self._best(self.banishing(m, among_others=several) for m in monsters)
            case Kind.QUICK_STUDY | Kind.DEEP_STUDY if game.deck or game.discard:
                drawn = min(STUDY_DRAWS[kind], len(game.deck) + len(game.discard))
                lost = min(STUDY_DISCARD, self._other_cards() + drawn)
                return Effect(words.study(kind, drawn, lost, yours))
            case Kind.SALVAGE if self._discard:
                return Effect(words.salvage(_most_wanted(self._discard), yours))
            case Kind.SEEK if game.deck:
                return Effect(words.seek(len(game.deck), yours))
            case Kind.SABOTAGE if rival_cards:
                return Effect(words.sabotage(rival_cards, yours))
            case Kind.DIVINATION if rival_cards:
                known = _most_wanted(self._known) if yours and self._known else None
                return Effect(words.divination(known, yours))
            case Kind.HASTE if self._other_cards() > (yours and TERRIBLE in self._hand):
                return Effect(words.haste(yours))
            case Kind.WARD if game.stock:
                return Effect(words.ward(game.chips[self._seat] + 1, yours))
        return Effect(words.no_use(kind, yours), wasted=True)

    def entering(self, monster: Kind) -> Effect:
        return self._changing(words.entering(monster, self._yours), self._with(monster))

    def banishing(self, monster: Kind, *, among_others: bool = False) -> Effect:
        sentence = words.banish(monster, among_others, self._game.owner(monster) == self._you)
        return self._changing(sentence, {at: own - {monster} for at, own in self._sides.items()})

    def what_follows(self, effect: Effect) -> str:
        """Say what the monsters then do as the next two turns start, if that is worth a word."""
        if not (effect.sides or effect.damage):
            return self.how_it_ends()
        before, after = self._blows(self._sides), self._blows(effect.sides or self._sides)
        at_once = [effect.damage] if effect.damage else []
        was_last, last = self._game.first_fatal(before), self._game.first_fatal(at_once + after)
        if last and last is effect.damage:
            return ""
        if last:
            return words.end_that_follows(last.source, last.victim == self._you)
        if was_last:
            return words.end_that_is_stopped(was_last.source, was_last.victim == self._you)
        if not (new_blow := next((blow for blow in after if blow not in before), None)):
            return ""
        bounces = CUTE in (effect.sides or self._sides)[new_blow.victim]
        return words.bite(bounces, new_blow.victim == self._you)

    def how_it_ends(self) -> str:
        """Say how the game ends as one of the next two turns starts, if it does."""
        last = self._game.first_fatal(self._blows(self._sides))
        return words.end_that_is_coming(last.source, last.victim == self._you) if last else ""

    def ends_before_a_play(self, effect: Effect) -> bool:
        """Return whether the game would end at once, or as the very next turn starts."""
        at_once = [effect.damage] if effect.damage else []
        blows = self._table(effect.sides or self._sides).blows(self._game.opponent)
        return self._game.first_fatal(at_once + blows) is not None

    def _fireball(self) -> Effect:
        damage = self._game.blow(self._seat, Kind.FIREBALL)
        bounces, left = damage.victim == self._seat, self._game.life[damage.victim] - damage.amount
        sentence = words.fireball(bounces, left, damage.victim == self._you)
        return Effect(sentence, wasted=bounces, damage=damage)

    def _summons(self) -> Effect:
        return self._best(
            self._bringing(Kind.SUMMONS, monster)
            if self._yours or monster in self._known
            else self._changing(words.summons_if_they_hold(monster), self._with(monster))
            for monster in sorted(self._hand & MONSTERS)
        )

    def _bringing(self, spell: Kind, monster: Kind) -> Effect:
        return self._changing(words.bringing(spell, monster, self._yours), self._with(monster))

    def _transform(self) -> Effect:
        sides = {at: {kind_of(kind, swapped=True) for kind in self._sides[at]} for at in SEATS}
        own_hand = self._hand if self._yours else set()
        for old, new in ((CUTE, TERRIBLE), (TERRIBLE, CUTE)):
            if (owner := self._game.owner(old)) not in (None, self._game.owner(new)):
                return self._changing(words.transform(old, new, owner == self._you), sides)
        for old, new in ((CUTE, TERRIBLE), (TERRIBLE, CUTE)):
            if old in own_hand and new not in own_hand:
                return Effect(words.transform_in_your_hand(old, new))
            if old in self._discard and new not in self._discard:
                return Effect(words.transform_in_the_discard_pile(old, new))
        return Effect(words.no_use(Kind.TRANSFORM, self._yours), wasted=True)

    def _other_cards(self) -> int:
        """Count the cards in the hand once the card in question has left it."""
        return len(self._game.hands[self._seat]) - (self._game.casting is None)

    def _with(self, monster: Kind) -> Sides:
        return self._sides | {self._seat: self._sides[self._seat] | {monster}}

    def _changing(self, sentence: str, sides: Sides) -> Effect:
        return Effect(sentence, sides, wasted=self._worth(sides) < self._worth(self._sides))

    def _best(self, effects: Iterable[Effect]) -> Effect:
        """Return the effect that is best for the card's player. Of equals, take the first."""
        return max(effects, key=lambda effect: self._worth(effect.sides or self._sides))

    def _worth(self, sides: Sides) -> tuple[int, int]:
        """Rank a table for the card's player: by who loses soon, and then by who is hurt more."""
        blows, signs = self._blows(sides), {self._seat: -1, 1 - self._seat: 1}
        last = self._game.first_fatal(blows)
        return signs[last.victim] if last else 0, sum(signs[b.victim] * b.amount for b in blows)

    def _blows(self, sides: Sides) -> list[Blow]:
        return self._table(sides).coming_blows()

    def _table(self, sides: Sides) -> TerribleMonster:
        game = self._game.copy()
        game.monsters = [tuple(FaceUp(Card(0), kind) for kind in sides[at]) for at in SEATS]
        return game


def _most_wanted(kinds: Set[Kind]) -> Kind:
    return max(sorted(kinds), key=KEEP.__getitem__)
