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


class Pronouns(NamedTuple):
    """What a sentence calls one seat, in each case."""

    they: str
    them: str
    their: str


YOU, THEY = Pronouns("you", "you", "your"), Pronouns("they", "them", "their")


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
        self._player, self._rival = self._who(seat), self._who(1 - seat)

    def of(self, kind: Kind) -> Effect:
        game, theirs = self._game, len(self._game.hands[1 - self._seat])
        player, rival = self._player, self._rival
        match kind:
            case Kind.TERRIBLE_MONSTER if Kind.SUMMONS in self._hand:
                return self._summons()
            case Kind.TERRIBLE_MONSTER:
                they = player.they.capitalize()
                return _wasted(f"{they} hold no Summons to put Terrible Monster in play.")
            case Kind.CUTE_BEAST | Kind.MIRROR_WALL:
                return self.entering(kind)
            case Kind.FIREBALL:
                return self._fireball()
            case Kind.SUMMONS:
                return self._summons()
            case Kind.REVIVE if dead := self._discard & MONSTERS:
                return self._best(self._bringing(kind, monster) for monster in sorted(dead))
            case Kind.REVIVE:
                return _no_use(kind, "no monster is in the discard pile")
            case Kind.TRANSFORM:
                return self._transform()
            case Kind.BANISH:
                return self._banish()
            case Kind.QUICK_STUDY | Kind.DEEP_STUDY:
                return self._study(kind)
            case Kind.SALVAGE if self._discard:
                card = max(sorted(self._discard), key=KEEP.__getitem__).printed
                return Effect(f"Salvage could give {player.them} {card} from the discard pile.")
            case Kind.SALVAGE:
                return _no_use(kind, "the discard pile is empty")
            case Kind.SEEK:
                return self._seek(len(game.deck))
            case Kind.SABOTAGE | Kind.DIVINATION if not theirs:
                return _no_use(kind, f"{rival.their} hand is empty")
            case Kind.SABOTAGE:
                return self._sabotage(theirs)
            case Kind.DIVINATION:
                return self._divination()
            case Kind.HASTE:
                return self._haste()
            case Kind.WARD if game.stock:
                chips = counted(game.chips[self._seat] + 1, "chip")
                return Effect(f"Ward would bring {player.them} up to {chips}.")
            case Kind.WARD:
                return _no_use(kind, "no chip is left to take")

    def entering(self, monster: Kind) -> Effect:
        words = f"{monster.printed} would come into play on {self._player.their} side."
        return self._changing(words, self._with(monster))

    def banishing(self, monster: Kind, *, among_others: bool = False) -> Effect:
        owner, would = self._who(self._game.owner(monster)), "could" if among_others else "would"
        words = f"Banish {would} discard {owner.their} {monster.printed}."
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
            card, victim = last.source.printed, self._who(last.victim)
            return f"If nothing else changes, {card} would then take {victim.their} last life."
        if was_last:
            card, victim = was_last.source.printed, self._who(was_last.victim)
            return f"That would stop {card} from taking {victim.their} last life."
        if not (new_blow := next((blow for blow in after if blow not in before), None)):
            return ""
        victim, other = self._who(new_blow.victim), self._who(1 - new_blow.victim)
        if CUTE in (effect.sides or self._sides)[new_blow.victim]:
            wall = f"{other.their} Mirror Wall"
            return f"If nothing else changes, {wall} would turn Cute Beast's bite on {victim.them}."
        return f"If nothing else changes, Cute Beast would then take 1 life from {victim.them}."

    def how_it_ends(self) -> str:
        """Say how the game ends as one of the next two turns starts, if it does."""
        if not (last := self._game.first_fatal(self._blows(self._sides))):
            return ""
        victim = self._who(last.victim)
        return f"If nothing changes, {last.source.printed} will take {victim.their} last life."

    def ends_before_a_play(self, effect: Effect) -> bool:
        """Return whether the game would end at once, or as the very next turn starts."""
        at_once = [effect.damage] if effect.damage else []
        blows = self._table(effect.sides or self._sides).blows(self._game.opponent)
        return self._game.first_fatal(at_once + blows) is not None

    def _fireball(self) -> Effect:
        damage = self._game.blow(self._seat, Kind.FIREBALL)
        victim, left = self._who(damage.victim), self._game.life[damage.victim] - damage.amount
        if bounces := damage.victim == self._seat:
            wall = f"{self._rival.their} Mirror Wall"
            words = f"Fireball would bounce off {wall} and hit {victim.them}."
        elif left > 0:
            words = f"Fireball would leave {victim.them} with {left} life."
        else:
            words = f"Fireball would take {victim.their} last life."
        return Effect(words, wasted=bounces, damage=damage)

    def _summons(self) -> Effect:
        if not (monsters := sorted(self._hand & MONSTERS)):
            return _no_use(Kind.SUMMONS, f"{self._player.they} hold no monster")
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
        words = f"{spell.printed} could put {monster.printed} in play on {self._player.their} side."
        return self._changing(words, self._with(monster))

    def _transform(self) -> Effect:
        sides = {at: {kind_of(kind, swapped=True) for kind in self._sides[at]} for at in SEATS}
        own_hand = self._hand if self._seat == self._you else set()
        for old, new in ((CUTE, TERRIBLE), (TERRIBLE, CUTE)):
            if (owner := self._game.owner(old)) not in (None, self._game.owner(new)):
                their = self._who(owner).their
                words = f"Transform would turn {their} {old.printed} into {new.printed}."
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
        return _no_use(Kind.BANISH, "no monster is in play")

    def _study(self, kind: Kind) -> Effect:
        game = self._game
        if not (drawn := min(STUDY_DRAWS[kind], len(game.deck) + len(game.discard))):
            return _wasted(f"{kind.printed} would find no card to draw.")
        cards, lost = counted(drawn, "card"), min(STUDY_DISCARD, self._other_cards() + drawn)
        them = self._player.them
        return Effect(f"{kind.printed} would let {them} draw {cards} and then discard {lost}.")

    def _seek(self, deck: int) -> Effect:
        them = self._player.them
        if not deck:
            return _no_use(Kind.SEEK, "the deck is empty")
        if deck == 1:
            return Effect(f"Seek would give {them} the last card in the deck.")
        return Effect(f"Seek would let {them} pick one of the {deck} cards in the deck.")

    def _sabotage(self, cards: int) -> Effect:
        player, rival = self._player, self._rival
        if cards == 1:
            return Effect(f"Sabotage would make {rival.them} discard {rival.their} only card.")
        hand = f"{rival.their} {cards} cards"
        return Effect(f"Sabotage would let {player.them} see {hand} and pick one to discard.")

    def _divination(self) -> Effect:
        them, their = self._player.them, self._rival.their
        if self._seat == self._you and self._known:
            card = max(sorted(self._known), key=KEEP.__getitem__).printed
            return Effect(f"Divination could take {card} from their hand.")
        return Effect(f"Divination would let {them} take a card from {their} hand by guessing it.")

    def _haste(self) -> Effect:
        if self._other_cards() <= (self._seat == self._you and TERRIBLE in self._hand):
            return _no_use(Kind.HASTE, f"{self._player.they} have no other card to play")
        return Effect(f"Haste would give {self._player.them} 2 more plays.")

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

    def _who(self, seat: Seat | None) -> Pronouns:
        return YOU if seat == self._you else THEY


def _no_use(spell: Kind, reason: str) -> Effect:
    return _wasted(f"{spell.printed} would do nothing, because {reason}.")


def _wasted(words: str) -> Effect:
    return Effect(words, wasted=True)
