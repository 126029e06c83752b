"""What a card of a duel would do on the table as it lies, in sentences for one seat."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from netcore.bots.terrible.normal import CUTE, KEEP, TERRIBLE
from netcore.games.needs import Card, Seat
from netcore.games.terrible import FaceUp, Kind, TerribleMonster
from netcore.games.terrible.cards import MONSTERS, kind_of
from netcore.games.terrible.rules import STUDY_DISCARD, STUDY_DRAWS
from netcore.games.terrible.state import SEATS, Blow
from netcore.games.wording import counted

Sides = Mapping[Seat, Set[Kind]]  # the monsters in play


class Effect(NamedTuple):
    """What one card would do: a sentence, and the facts from which more can be said."""

    words: str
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

    def of(self, kind: Kind) -> Effect:
        game, theirs = self._game, len(self._game.hands[1 - self._seat])
        match kind:
            case Kind.TERRIBLE_MONSTER if Kind.SUMMONS in self._hand:
                return self._summons()
            case Kind.TERRIBLE_MONSTER:
                return self._no_use(
                    "You hold no Summons to put Terrible Monster in play.",
                    "They hold no Summons to put Terrible Monster in play.",
                )
            case Kind.CUTE_BEAST | Kind.MIRROR_WALL:
                return self.entering(kind)
            case Kind.FIREBALL:
                return self._fireball()
            case Kind.SUMMONS:
                return self._summons()
            case Kind.REVIVE if dead := self._discard & MONSTERS:
                return self._best(self._bringing(kind, monster) for monster in sorted(dead))
            case Kind.REVIVE:
                return _wasted(
                    "Revive would do nothing, because no monster is in the discard pile."
                )
            case Kind.TRANSFORM:
                return self._transform()
            case Kind.BANISH:
                return self._banish()
            case Kind.QUICK_STUDY | Kind.DEEP_STUDY:
                return self._study(kind)
            case Kind.SALVAGE if self._discard:
                card = max(sorted(self._discard), key=KEEP.__getitem__).printed
                return self._use(
                    f"Salvage could give you {card} from the discard pile.",
                    f"Salvage could give them {card} from the discard pile.",
                )
            case Kind.SALVAGE:
                return _wasted("Salvage would do nothing, because the discard pile is empty.")
            case Kind.SEEK:
                return self._seek(len(game.deck))
            case Kind.SABOTAGE | Kind.DIVINATION if not theirs:
                return self._no_use(
                    f"{kind.printed} would do nothing, because their hand is empty.",
                    f"{kind.printed} would do nothing, because your hand is empty.",
                )
            case Kind.SABOTAGE:
                return self._sabotage(theirs)
            case Kind.DIVINATION:
                return self._divination()
            case Kind.HASTE:
                return self._haste()
            case Kind.WARD if game.stock:
                chips = counted(game.chips[self._seat] + 1, "chip")
                return self._use(
                    f"Ward would bring you up to {chips}.", f"Ward would bring them up to {chips}."
                )
            case Kind.WARD:
                return _wasted("Ward would do nothing, because no chip is left to take.")

    def entering(self, monster: Kind) -> Effect:
        words = self._for(
            self._seat,
            f"{monster.printed} would come into play on your side.",
            f"{monster.printed} would come into play on their side.",
        )
        return self._changing(words, self._with(monster))

    def banishing(self, monster: Kind, *, among_others: bool = False) -> Effect:
        owner, card = self._game.owner(monster), monster.printed
        words = self._for(
            owner, f"Banish would discard your {card}.", f"Banish would discard their {card}."
        )
        if among_others:
            words = self._for(
                owner, f"Banish could discard your {card}.", f"Banish could discard their {card}."
            )
        return self._changing(words, {at: own - {monster} for at, own in self._sides.items()})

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
            card = last.source.printed
            return self._for(
                last.victim,
                f"If nothing else changes, {card} would then take your last life.",
                f"If nothing else changes, {card} would then take their last life.",
            )
        if was_last:
            return self._for(
                was_last.victim,
                f"That would stop {was_last.source.printed} from taking your last life.",
                f"That would stop {was_last.source.printed} from taking their last life.",
            )
        new_blow = next((blow for blow in after if blow not in before), None)
        if new_blow and CUTE in (effect.sides or self._sides)[new_blow.victim]:
            return self._for(
                new_blow.victim,
                "If nothing else changes, their Mirror Wall would turn Cute Beast's bite on you.",
                "If nothing else changes, your Mirror Wall would turn Cute Beast's bite on them.",
            )
        if new_blow:
            return self._for(
                new_blow.victim,
                "If nothing else changes, Cute Beast would then take 1 life from you.",
                "If nothing else changes, Cute Beast would then take 1 life from them.",
            )
        return ""

    def how_it_ends(self) -> str:
        """Say how the game ends as one of the next two turns starts, if it does."""
        if not (last := self._game.first_fatal(self._blows(self._sides))):
            return ""
        return self._for(
            last.victim,
            f"If nothing changes, {last.source.printed} will take your last life.",
            f"If nothing changes, {last.source.printed} will take their last life.",
        )

    def ends_before_a_play(self, effect: Effect) -> bool:
        """Return whether the game would end at once, or as the very next turn starts."""
        at_once = [effect.damage] if effect.damage else []
        blows = self._table(effect.sides or self._sides).blows(self._game.opponent)
        return self._game.first_fatal(at_once + blows) is not None

    def _fireball(self) -> Effect:
        damage = self._game.blow(self._seat, Kind.FIREBALL)
        victim, left = damage.victim, self._game.life[damage.victim] - damage.amount
        if victim == self._seat:
            words = self._for(
                victim,
                "Fireball would bounce off their Mirror Wall and hit you.",
                "Fireball would bounce off your Mirror Wall and hit them.",
            )
        elif left > 0:
            words = self._for(
                victim,
                f"Fireball would leave you with {left} life.",
                f"Fireball would leave them with {left} life.",
            )
        else:
            words = self._for(
                victim,
                "Fireball would take your last life.",
                "Fireball would take their last life.",
            )
        return Effect(words, wasted=victim == self._seat, damage=damage)

    def _summons(self) -> Effect:
        if not (monsters := sorted(self._hand & MONSTERS)):
            return self._no_use(
                "Summons would do nothing, because you hold no monster.",
                "Summons would do nothing, because they hold no monster.",
            )
        return self._best(
            self._bringing(Kind.SUMMONS, monster)
            if self._seat == self._you or monster in self._known
            else self._changing(
                f"If they hold {monster.printed}, Summons could put it in play on their side.",
                self._with(monster),
            )
            for monster in monsters
        )

    def _bringing(self, spell: Kind, monster: Kind) -> Effect:
        words = self._for(
            self._seat,
            f"{spell.printed} could put {monster.printed} in play on your side.",
            f"{spell.printed} could put {monster.printed} in play on their side.",
        )
        return self._changing(words, self._with(monster))

    def _transform(self) -> Effect:
        sides = {at: {kind_of(kind, swapped=True) for kind in self._sides[at]} for at in SEATS}
        own_hand = self._hand if self._seat == self._you else set()
        for old, new in ((CUTE, TERRIBLE), (TERRIBLE, CUTE)):
            if (owner := self._game.owner(old)) not in (None, self._game.owner(new)):
                words = self._for(
                    owner,
                    f"Transform would turn your {old.printed} into {new.printed}.",
                    f"Transform would turn their {old.printed} into {new.printed}.",
                )
                return self._changing(words, sides)
        for old, new in ((CUTE, TERRIBLE), (TERRIBLE, CUTE)):
            one, other = old.printed, new.printed
            if old in own_hand and new not in own_hand:
                return Effect(f"Transform would turn the {one} in your hand into {other}.")
            if old in self._discard and new not in self._discard:
                return Effect(f"Transform would turn the {one} in the discard pile into {other}.")
        return _wasted("Transform would change nothing in play.")

    def _banish(self) -> Effect:
        if monsters := sorted(self._sides[1 - self._seat]) + sorted(self._sides[self._seat]):
            return self._best(self.banishing(m, among_others=len(monsters) > 1) for m in monsters)
        return _wasted("Banish would do nothing, because no monster is in play.")

    def _study(self, kind: Kind) -> Effect:
        game = self._game
        if not (drawn := min(STUDY_DRAWS[kind], len(game.deck) + len(game.discard))):
            return _wasted(f"{kind.printed} would find no card to draw.")
        cards, lost = counted(drawn, "card"), min(STUDY_DISCARD, self._other_cards() + drawn)
        return self._use(
            f"{kind.printed} would let you draw {cards} and then discard {lost}.",
            f"{kind.printed} would let them draw {cards} and then discard {lost}.",
        )

    def _seek(self, deck: int) -> Effect:
        if not deck:
            return _wasted("Seek would do nothing, because the deck is empty.")
        if deck == 1:
            return self._use(
                "Seek would give you the last card in the deck.",
                "Seek would give them the last card in the deck.",
            )
        return self._use(
            f"Seek would let you pick one of the {deck} cards in the deck.",
            f"Seek would let them pick one of the {deck} cards in the deck.",
        )

    def _sabotage(self, cards: int) -> Effect:
        if cards == 1:
            return self._use(
                "Sabotage would make them discard their only card.",
                "Sabotage would make you discard your only card.",
            )
        return self._use(
            f"Sabotage would let you see their {cards} cards and pick one to discard.",
            f"Sabotage would let them see your {cards} cards and pick one to discard.",
        )

    def _divination(self) -> Effect:
        if self._seat == self._you and self._known:
            card = max(sorted(self._known), key=KEEP.__getitem__).printed
            return Effect(f"Divination could take {card} from their hand.")
        return self._use(
            "Divination would let you take a card from their hand by guessing it.",
            "Divination would let them take a card from your hand by guessing it.",
        )

    def _haste(self) -> Effect:
        if self._other_cards() <= (self._seat == self._you and TERRIBLE in self._hand):
            return self._no_use(
                "Haste would do nothing, because you have no other card to play.",
                "Haste would do nothing, because they have no other card to play.",
            )
        return self._use(
            "Haste would give you 2 more plays.", "Haste would give them 2 more plays."
        )

    def _other_cards(self) -> int:
        """Count the cards in the hand once the card in question has left it."""
        return len(self._game.hands[self._seat]) - (self._game.casting is None)

    def _with(self, monster: Kind) -> Sides:
        return self._sides | {self._seat: self._sides[self._seat] | {monster}}

    def _changing(self, words: str, sides: Sides) -> Effect:
        return Effect(words, sides, wasted=self._worth(sides) < self._worth(self._sides))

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

    def _for(self, seat: Seat | None, if_you: str, if_they: str) -> str:
        return if_you if seat == self._you else if_they

    def _use(self, if_yours: str, if_theirs: str) -> Effect:
        return Effect(self._for(self._seat, if_yours, if_theirs))

    def _no_use(self, if_yours: str, if_theirs: str) -> Effect:
        return _wasted(self._for(self._seat, if_yours, if_theirs))


def _wasted(words: str) -> Effect:
    return Effect(words, wasted=True)
