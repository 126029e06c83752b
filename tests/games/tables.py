"""Games in a chosen position, driven by card names, and random legal play."""

import re
from random import Random

from netcore.games.base import Voice
from netcore.games.boo import MonsterBoo, Pile
from netcore.games.boo import events as boo
from netcore.games.boo.cards import DECK, Side
from netcore.games.needs import Choose, Manner, Move
from netcore.games.terrible import FaceUp, Kind, TerribleMonster
from netcore.games.terrible.events import Deal, Entered, Hidden
from tests.support.removing_dealer import RemovingDealer
from tui.games.catalog import presenter_for

NAMES = ("Moth", "Newt", "Wisp", "Toad", "Crow", "Mole")


def random_moves(dealer, rng):
    """A legal move for each seat asked, if any is. Shouts are rare, so that games are short."""
    prompt = dealer.game.need
    if not isinstance(prompt, Choose):
        return {}
    moves = {}
    for seat in prompt.seats:
        legal = dealer.view(seat).moves()
        passes = prompt.manner is Manner.RACE and rng.random() > 0.3 / len(prompt.seats)
        moves[seat] = legal[0] if passes else rng.choice(legal)
    return moves


def random_game(rules, seats, seed, options=None, removals=0.0, watch=None, protocol=None):
    """Play a whole game. Before each step, seats are removed with chance `removals`."""
    rng = Random(seed)
    dealer = RemovingDealer(rules(seats, options or {}), rng, protocol)
    remaining = list(range(seats))
    while (need := dealer.game.need) is not None:
        moves = random_moves(dealer, rng)
        if watch:
            watch(dealer, moves)
        if rng.random() < removals:
            gone = rng.sample(remaining, rng.choice([1, 1, 1, 2]))
            remaining = [seat for seat in remaining if seat not in gone]
            racing = isinstance(need, Choose) and need.manner is Manner.RACE
            dealer.remove(gone, {s: m for s, m in moves.items() if racing and s in remaining})
        else:
            dealer.step(moves)
    return dealer


def all_seeing(dealer):
    return Voice(NAMES, None, dealer.faces)


class Table(RemovingDealer):
    """An open dealer for a chosen position. Lists of cards are text, such as "Red Bat, Fairy"."""

    def __init__(self, game):
        super().__init__(game, Random(0))

    def lay(self, names, seat=None):
        cards = self._allot(self.game.faces.index(name) for name in names.split(", ") if name)
        if seat is not None:
            self._learn(seat, cards)
        return cards

    def lay_face_up(self, names):
        cards = self.lay(names)
        return tuple(zip(cards, self._publish(cards), strict=True))

    def name(self, card):
        return self.game.faces[self.faces[card]]

    def text(self, cards):
        return ", ".join(map(self.name, cards))

    def hand(self, seat):
        return ", ".join(sorted(map(self.name, self.game.hands[seat])))

    def sees(self, seat, cards):
        return [card in self.view(seat).faces for card in cards]

    def do(self, action, names="", target=0):
        """The seat that is asked makes this move, and the dealer goes on to the next choice."""
        (seat,) = self.game.need.seats
        pick = getattr(self.game.need.offer(action, target), "pick", None)
        pool, cards = list(pick.cards) if pick else [], []
        for name in filter(None, names.split(", ")):
            cards.append(pool.pop([self.name(card) for card in pool].index(name)))
        self.step({seat: Move(action, target, tuple(cards))})
        self.settle()

    @property
    def asked(self):
        return (self.game.need.topic, *self.game.need.seats)

    def choices(self):
        view = self.view(self.game.need.seats[0])
        label = presenter_for(type(self.game)).label
        return sorted(label(self.game, move, view.voice(NAMES)) for move in view.moves())

    def told(self, seat):
        voice = self.view(seat).voice(NAMES)
        return [str(text) for event in self.history if (text := event.tell(voice))]


class BooTable(Table):
    """Seat 0 is to play. Each seat is given as "hand" or "hand / reserve"."""

    def __init__(self, *seats, left_pile="", side="shape", flip="boo", plays=0, rules=MonsterBoo):
        super().__init__(rules(len(seats), {"flip": flip}))
        game = self.game
        heads = self.lay_face_up("Red Bat, Gold Ghost, Teal Worm")
        game.piles = [
            Pile(face, card, self.lay(names))
            for (card, face), names in zip(heads, (left_pile, "", ""), strict=True)
        ]
        for seat, cards in enumerate(seats):
            hand, _, reserve = cards.partition(" / ")
            game.hands[seat], game.reserves[seat] = self.lay(hand, seat), self.lay(reserve)
        game.side, game.plays = Side(side), plays
        game._start_turn(0)

    @classmethod
    def of_54(cls, mine, *counts, seen="", to_play=0):
        """The others have so many cards. `seen` ones have been turned over, and lie with seat 1."""
        spare = [MonsterBoo.faces[face] for face in DECK]
        for name in re.findall(r"\w+(?: \w+)?", f"Red Bat, Gold Ghost, Teal Worm, {mine}, {seen}"):
            spare.remove(name)
        Random(0).shuffle(spare)
        others = [[spare.pop() for _ in range(count)] for count in counts]
        table = cls(mine, *(f"{', '.join(own[:5])} / {', '.join(own[5:])}" for own in others))
        game = table.game
        game.reserves[1] += tuple(card for card, _ in table.lay_face_up(seen))
        game.aside = table.lay(", ".join(spare))
        dealt = tuple(hand + rest for hand, rest in zip(game.hands, game.reserves, strict=True))
        deal = boo.Deal(game.monsters, ((),) * 3, dealt, game.aside, game.side, to_play, False)
        table.history += [deal, *(boo.Drew(*each) for each in enumerate(game.hands))]
        game._start_turn(to_play)
        return table

    def play(self, name, pile=0):
        self.do("play", name, pile)

    def shout(self, *shouters):
        self.step({s: Move("boo" if s in shouters else "pass") for s in self.game.need.seats})
        self.settle()

    def reserve(self, seat):
        return self.text(self.game.reserves[seat])


class DuelTable(Table):
    """Seat 0 has drawn, and is to play. Nobody has chips unless they are given."""

    def __init__(
        self,
        mine,
        theirs="",
        *,
        deck="",
        discard="",
        monsters=("", ""),
        life=(4, 4),
        chips=(0, 0),
        plays=2,
        turn_number=3,
    ):
        super().__init__(TerribleMonster(2, {}))
        game = self.game
        game.hands = [self.lay(mine, 0), self.lay(theirs, 1)]
        game.deck, game.discard = self.lay(deck), self._zone(discard)
        game.monsters = [self._zone(side) for side in monsters]
        game.life, game.chips, game.stock = list(life), list(chips), 6 - sum(chips)
        game.plays_left, game.turn_number = plays, turn_number
        game._ask_for_play()

    @classmethod
    def of_16(cls, mine, theirs="", *, monsters=("", ""), **position):
        """With the other cards in their hand and the deck, and a history that leads here."""
        named = ", ".join((mine, theirs, *monsters)).split(", ")
        spare = [name for name in TerribleMonster.faces if name not in named]
        theirs, deck = ", ".join([theirs, *spare[-3:]]), ", ".join(spare[:-3])
        table = cls(mine, theirs, deck=deck, monsters=monsters, **position)
        game = table.game
        hands = tuple(Hidden(hand, swapped=False) for hand in game.hands)
        table.history.append(Deal(hands, Hidden(game.deck, swapped=False)))
        for seat, side in enumerate(game.monsters):
            table.history += [Entered(seat, laid.kind, "played") for laid in side]
        return table

    def _zone(self, names):
        return tuple(FaceUp(card, Kind(face)) for card, face in self.lay_face_up(names))

    def name(self, card):
        return self.game.kind(self.faces[card]).printed

    def play(self, name):
        self.do("play", name)

    def aim(self, name):
        self.do(self.game.need.topic, target=self.game.faces.index(name))

    def in_play(self, seat):
        return ", ".join(laid.kind.printed for laid in self.game.monsters[seat])

    @property
    def discarded(self):
        return ", ".join(laid.kind.printed for laid in self.game.discard)
