"""What can be said of a move in Monster Boo, and when it is true."""

from collections import Counter

from netcore.games.base import legal_moves
from netcore.games.boo import MonsterBoo, Phase, events
from netcore.games.needs import Move
from tests.analysis.review.checker.reading import Language, amount, events_of, one_of, open_table
from tests.games.tables import NAMES

FACES = MonsterBoo.faces
FAIRY = FACES.index("Fairy")
DECK = Counter(range(len(FACES))) + Counter({FAIRY: 4})
COLOURS, SHAPES = (sorted({name.split()[at] for name in FACES[:FAIRY]}) for at in (0, 1))
KIN = {f"{shape}s": shape for shape in SHAPES} | {f"{c} cards": c for c in COLOURS}

LANGUAGE = Language(
    card=one_of(FACES),
    name=one_of(NAMES),
    kin=("|".join(KIN), KIN.get),
    side=("shape|colour", str),
    truth=("true|bluff", "true".__eq__),
    cards=amount("card"),
    times=amount("time"),
)
says = LANGUAGE.says


def trait(face, side):
    return FACES[face].split()[side == "shape"]


def fits(face, head, side):
    return face == FAIRY or trait(face, side) == trait(head, side)


def heads(game):
    return [pile.monster for pile in game.piles if pile.monster is not None]


class Position:
    """One seat's choice in Monster Boo, against which a reason can be checked."""

    def __init__(self, dealer, seat):
        self.view, self.game, self.seat = dealer.view(seat), dealer.game.copy(), seat
        self.faces = {card: dealer.faces[card] for card in self.game.cards()}
        self.placed = Counter(face for card, face in self.faces.items() if card in self.view.faces)
        self._trials = {}

    def fault(self, text, move, played=None, heard=None):
        """`text` speaks for `move`, and perhaps against `played`."""
        reader = Reader(self, move, played)
        return LANGUAGE.first_fault(reader, text, set() if heard is None else heard)

    def trial(self, move, shouter=None, face=None):
        """Up to the next choice, with `face` as the card that is in question."""
        if (key := (move, shouter, face)) not in self._trials:
            changed = {} if face is None else {self.game.play.card: face}
            dealer = self._trials[key] = open_table(self.game, self.faces | changed)
            if self.game.phase is not Phase.WINDOW:
                make(dealer, move)
            if self.game.phase in (Phase.PLAY, Phase.WINDOW):
                seats = dealer.game.need.seats
                dealer.step({seat: Move("boo" if seat == shouter else "pass") for seat in seats})
                dealer.settle()
        return self._trials[key]


def make(dealer, move):
    dealer.step({dealer.game.need.seats[0]: move})
    dealer.settle()


def endings(dealer):
    """Each way that the Boo in progress can be settled."""
    if dealer.game.phase not in (Phase.GIFT, Phase.HEAD):
        yield dealer
        return
    for move in legal_moves(dealer.game.need, dealer.faces):
        twin = open_table(dealer.game, {card: dealer.faces[card] for card in dealer.live})
        twin.history += dealer.history
        make(twin, move)
        yield from endings(twin)


def picked_up(dealer, seat):
    told = next(endings(dealer)).history
    piles = sum(len(took.cards) for took in events_of(told, events.TookPile) if took.seat == seat)
    return piles + sum(gave.to == seat for gave in events_of(told, events.Gave))


def winner(dealer):
    return dealer.game.outcome and dealer.game.outcome.winner


class Reader:
    """Reads one reason, and tries out what its sentences say in the position."""

    def __init__(self, position, move, played):
        self.position, self.game, self.me = position, position.game, position.seat
        self.move, self.played, self.trial = move, played, position.trial
        self.hand = [position.faces[card] for card in self.game.hands[self.me]]
        self.kept = list((Counter(self.hand) - Counter(self.faces(move))).elements())
        self.rival = next(seat for seat in self.game.remaining if seat != self.me)
        self.claim = self.game.play if self.game.phase is Phase.WINDOW else None

    def faces(self, move):
        return [self.position.faces[card] for card in move.cards]

    def is_play(self, move, face=None, head=None):
        if not move or move.action != "play":
            return False
        on = self.game.piles[move.target].monster
        return face in (None, *self.faces(move)) and head in (None, on)

    def is_honest(self, move):
        (verdict,) = events_of(self.trial(move, self.rival).history, events.Verdict)
        return verdict.honest

    def fits_a_pile(self, face, game=None):
        game = game or self.game
        return any(fits(face, head, game.side) for head in heads(game))

    def suspects(self, honest):
        """The faces that the claimed card can have, going by the cards whose places are seen."""
        if not self.claim:
            return []
        unplaced = Counter({f: n * self.game.decks for f, n in DECK.items()}) - self.position.placed
        return [f for f in unplaced if fits(f, self.claim.head, self.claim.side) == honest]

    def my_boo(self, honest):
        suspects = self.suspects(honest)
        return suspects and self.trial(None, self.me, suspects[0])

    def after_the_boo(self):
        settling = self.game.phase in (Phase.GIFT, Phase.HEAD)
        return endings(self.trial(self.move)) if settling else ()


# The name of a move


@says(r"<card> on the <card> \(<truth>\)")
def plays(r, face, head, honest):
    return r.is_play(r.move, face, head) and r.is_honest(r.move) == honest


for _words, _action in {"Give <card>": "gift", "Lay <card> face up": "head"}.items():
    says(_words)(lambda r, face, own=_action: (r.move.action, r.faces(r.move)) == (own, [face]))
for _words, _action in {
    "Shout Boo": "boo",
    "Let it pass": "pass",
    "Show that you hold only Fairies": "fairies",
}.items():
    says(_words)(lambda r, action=_action: r.move.action == action)


# Someone else's card


@says("If nobody shouts Boo, <name> wins with this last card")
def wins_unchallenged(r, seat):
    return r.claim and winner(r.trial(None)) == seat


@says("You know where (?:only )?<n> of the <n> <kin> (?:is|are)")
def knows(r, count, total, kin):
    if not r.claim or kin != trait(r.claim.head, r.claim.side):
        return False
    family = [face for face in range(FAIRY) if kin in FACES[face].split()]
    placed = sum(r.position.placed[face] for face in family)
    return (count, total) == (placed, len(family) * r.game.decks)


@says("You know where all <n> <kin> are, so only a Fairy would be true")
def _(r, total, kin):
    return knows(r, total, total, kin) and r.suspects(True) == [FAIRY]


@says("You know where all <n> <kin> and all <n> Fairies are, so this is a lie")
def _(r, total, kin, fairies):
    placed = r.position.placed[FAIRY] == fairies
    return knows(r, total, total, kin) and placed and not r.suspects(True) and not is_true(r)


def is_true(r):
    return fits(r.position.faces[r.claim.card], r.claim.head, r.claim.side)


def can_be_followed(r, honest):
    """Whether the seat has seen enough to be sure: all the other kind, or cards of that hand."""
    view, seat = r.position.view, r.claim.seat
    ever_seen = Counter(view.faces.values())
    others = [face for face in DECK if fits(face, r.claim.head, r.claim.side) != honest]
    if all(ever_seen[face] >= DECK[face] for face in others):
        return True
    taken = {card for took in events_of(view.history, events.TookPile) for card in took.cards}
    taken |= {gave.card for gave in events_of(view.history, events.Gave)}
    drawn = (drew.cards for drew in events_of(view.history, events.Drew) if drew.seat == seat)
    shown = any(event.seat == seat for event in events_of(view.history, events.OnlyFairies))
    return shown or any(taken.intersection(cards) for cards in drawn)


for _words, _honest in {"a lie": False, "true": True}.items():
    says(f"The cards that you have seen show that this is {_words}")(
        lambda r, honest=_honest: r.claim and is_true(r) == honest and can_be_followed(r, honest)
    )


@says("A card like this is a lie about <times> in 10")
def is_in_doubt(r, times):
    """The figure is a forecast. What is tested is that the card can be either."""
    return 0 < times < 10 and r.suspects(True) and r.suspects(False)


@says("If it is a lie, a Boo lets you win the game")
def _(r):
    return (trial := r.my_boo(False)) and any(winner(end) == r.me for end in endings(trial))


@says("If it is a lie, a Boo rids you of <cards>")
def rids(r, count):
    left, trial = r.game.count(r.me) - count, r.my_boo(False)
    return trial and min(end.game.count(r.me) for end in endings(trial)) == left


@says("If it is a lie, a Boo makes <name> pick up <cards>")
def liar_takes(r, seat, count):
    return (trial := r.my_boo(False)) and picked_up(trial, seat) == count


@says("If it is true, a Boo makes you pick up <cards>")
def shouter_takes(r, count):
    return (trial := r.my_boo(True)) and picked_up(trial, r.me) == count


@says("After this card, <name> has only <cards> left")
def has_left(r, seat, count):
    return r.claim and r.claim.seat == seat and r.game.count(seat) == count


# A card of one's own


@says("The <card> is true on the <card>")
def _(r, face, head):
    return plays(r, face, head, True)


@says("The <card> has the same <side> as the <card>")
def _(r, face, side, head):
    return plays(r, face, head, True) and face != FAIRY and trait(face, side) == trait(head, side)


@says("The <card> is not true on any pile")
def fits_nowhere(r, face):
    return r.is_play(r.move, face) and not r.fits_a_pile(face)


@says("No card in your hand is true on any pile")
def none_fits(r):
    return r.is_play(r.move) and not any(map(r.fits_a_pile, r.hand))


@says("It is your last card, so you win even if someone shouts Boo")
def _(r):
    return r.is_play(r.move) and all(winner(r.trial(r.move, s)) == r.me for s in (None, r.rival))


@says("It is your last card, so you win only if nobody shouts Boo")
def _(r):
    wins = r.is_play(r.move) and [winner(r.trial(r.move, s)) == r.me for s in (None, r.rival)]
    return wins == [True, False]


@says("Whoever shouts Boo at it picks up <cards>")
def costs_the_shouter(r, count):
    return r.is_play(r.move) and picked_up(r.trial(r.move, r.rival), r.rival) == count > 0


@says("If a bluff on the <card> is caught, you pick up <cards>")
def costs_the_liar(r, head, count):
    bluffs = (m for m in (r.move, r.played) if r.is_play(m, head=head) and not r.is_honest(m))
    return any(picked_up(r.trial(move, r.rival), r.me) == count for move in bluffs)


@says("You keep a Fairy, so your last card can be true")
def keeps_a_fairy(r):
    return r.move.cards and FAIRY in r.kept


@says("You keep the <card>, which is true on the <card> now")
def _(r, face, head):
    in_reach = r.is_play(r.move) and face in r.kept and head in heads(r.game)
    return in_reach and fits(face, head, r.game.side)


# Settling a Boo


@says("It is your last card, so you win")
def _(r):
    return r.move.action in ("gift", "head") and winner(r.trial(r.move)) == r.me


@says("Then you lay the <card> face up, and win")
def _(r, face):
    ends = list(r.after_the_boo()) if r.move.action == "gift" else []
    return ends and all(winner(end) == r.me and face in heads(end.game) for end in ends)


@says("You hold only Fairies, so the <card> goes back on its pile")
def _(r, head):
    back = [end.game.piles[r.game.play.pile].monster for end in r.after_the_boo()]
    return set(r.hand) == {FAIRY} and back == [head]


@says("The next card must match the <side>")
def side_next(r, side):
    end = next(iter(r.after_the_boo()), None)
    return end and not end.game.outcome and end.game.side == side


@says("You can keep the <card>, which will be true on the <card>")
def _(r, face, head):
    def is_so(end):
        hand = [end.faces[card] for card in end.game.hands[r.me]]
        return face in hand and head in heads(end.game) and fits(face, head, end.game.side)

    return face in r.kept and any(map(is_so, r.after_the_boo()))


@says("This leaves you with <cards>")
def _(r, count):
    return r.move.action in ("gift", "head") and r.trial(r.move).game.count(r.me) == count
