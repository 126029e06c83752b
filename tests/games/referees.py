"""Referees that know only the manual's events and rules, and import nothing of the program.

Each takes the facts of a whole game with every face known, and fails on any breach of the rules.
"""

SHAPES = ("Ghost", "Bat", "Blob", "Spike", "Worm", "Troll", "Squid")
COLOURS = ("Red", "Gold", "Lime", "Teal", "Blue", "Pink", "Grey")
BOO_DECK = [f"{colour} {shape}" for colour in COLOURS for shape in SHAPES] + ["Fairy"] * 5
TERRIBLE, CUTE, WALL = "Terrible Monster", "Cute Beast", "Mirror Wall"


class Interrupted(Exception):
    """Seats were removed where something else was due."""


class Over(Exception):
    """The game has to end here. The argument is the seat that has to be the winner."""


class Referee:
    """Reads a game's events in order, and fails at one that the rules do not allow."""

    def __init__(self, facts, seats):
        self.facts, self.seats, self.alive = list(facts), seats, list(range(seats))

    def comes(self, *kinds):
        return self.facts[0]["event"] in kinds

    def read(self, kind, **expected):
        if self.comes("removed"):
            raise Interrupted
        fact = self.facts.pop(0)
        assert fact == fact | expected | {"event": kind}, f"expected {kind} {expected}: {fact}"
        return fact

    def judge(self):
        try:
            while True:
                try:
                    self.game()
                except Interrupted:
                    while self.comes("removed"):
                        self.alive.remove(self.facts.pop(0)["seat"])
                    self.after_removal()
        except Over as over:
            self.read("ended", winner=over.args[0])
            assert not self.facts

    def after_removal(self):
        if len(self.alive) < 2:
            raise Over(self.alive[0] if self.alive else None)


class BooReferee(Referee):
    """Referees Monster Boo under version 1 of its rules."""

    def __init__(self, facts, seats, flip="boo"):
        super().__init__(facts, seats)
        self.flip, self.side, self.saved, self.turn = flip, "shape", None, None

    def after_removal(self):
        if self.comes("unchallenged"):
            self.read("unchallenged", seat=self.turn)
            assert not self.count(self.turn)
            raise Over(self.turn)
        super().after_removal()
        if self.saved and self.turn not in self.alive:
            self.turn = self.left_of(self.turn)[0]

    def left_of(self, seat):
        return sorted(set(self.alive) - {seat}, key=lambda other: (other - seat) % self.seats)

    def count(self, seat):
        return len(self.hands[seat]) + len(self.reserves[seat])

    def sizes(self):
        return (
            self.heads[:],
            [len(pile) for pile in self.piles],
            [*map(self.count, range(self.seats))],
        )

    def game(self):
        deal = self.read("redeal" if self.saved else "deal", side=self.side)
        self.heads, self.hands = deal["heads"][:], [[] for _ in range(self.seats)]
        self.piles, self.reserves = ([*map(list, deal[key])] for key in ("piles", "reserves"))
        laid = [card for cards in self.piles + self.reserves for card in cards]
        assert sorted(self.heads + laid + deal["aside"]) == sorted(BOO_DECK)
        if self.saved:
            heads, piles, counts = self.saved
            counts = [count * (seat in self.alive) for seat, count in enumerate(counts)]
            assert (self.sizes(), deal["turn"]) == ((heads, piles, counts), self.turn)
        self.turn = deal["turn"]
        for seat in self.alive:
            self.draw(seat)
        while True:
            self.saved = self.sizes()
            self.turn = self.left_of(self.play(self.turn))[0]

    def draw(self, seat):
        if cards := self.reserves[seat][: 5 - len(self.hands[seat])]:
            self.read("draw", seat=seat, cards=cards)
            self.hands[seat] += cards
            del self.reserves[seat][: len(cards)]

    def wins_if_out(self, seat):
        if not self.count(seat):
            raise Over(seat)

    def play(self, seat):
        """Referee one turn, and return whose it was in the end."""
        play = self.read("play", seat=seat, side=self.side)
        card, pile, word = play["card"], play["pile"], self.side == "shape"
        self.hands[seat].remove(card)
        self.piles[pile].append(card)
        honest = card == "Fairy" or card.split()[word] == self.heads[pile].split()[word]
        assert (play["bluff"], play["left"]) == (not honest, self.count(seat))
        self.draw(seat)
        if not self.comes("boo"):
            self.read("unchallenged", seat=seat)
            self.wins_if_out(seat)
            return seat
        boo = self.read("boo", accused=seat)
        shouter = next(other for other in self.left_of(seat) if other in boo["shouters"])
        self.read("reveal", shouter=shouter, card=card, honest=honest)
        right, wrong = (seat, shouter) if honest else (shouter, seat)
        taken = [self.heads[pile], *self.piles[pile]]
        self.read("take", seat=wrong, pile=pile, cards=taken)
        self.reserves[wrong] += taken
        self.piles[pile] = []
        if not honest:
            gift = self.read("gift", seat=right, to=wrong)["card"]
            self.hands[right].remove(gift)
            self.reserves[wrong].append(gift)
        self.wins_if_out(right)
        if set(self.hands[right]) == {"Fairy"}:
            self.read("fairies", seat=right, pile=pile, card=self.heads[pile])
            self.reserves[wrong].remove(self.heads[pile])
        else:
            self.heads[pile] = self.read("head", seat=right, pile=pile)["card"]
            assert self.heads[pile] != "Fairy"
            self.hands[right].remove(self.heads[pile])
        self.wins_if_out(right)
        self.draw(right)
        self.draw(wrong)
        if self.flip == "boo" or (self.flip, card) == ("fairy", "Fairy"):
            self.side = "colour" if word else "shape"
            self.read("flip", side=self.side)
        return right


class Boo2Referee(BooReferee):
    """Rules version 2. It goes event by event, since a removal may come between any two."""

    def __init__(self, facts, seats, flip="boo", length="full"):
        super().__init__(facts, seats, flip)
        self.length = length

    def shares(self, starter):
        """How many cards each seat is to be dealt."""
        order = [starter, *self.left_of(starter)]
        if self.length == "short":
            dealt = len(order) * (7 if len(order) < 5 else 6)
        else:
            dealt = 26 if len(order) == 2 else 51
        receivers = [order[card % len(order)] for card in range(dealt)]
        return [receivers.count(seat) for seat in range(self.seats)]

    def judge(self):
        try:
            self.set_up()
            while True:
                self.turn = self.left_of(self.play(self.turn))[0]
        except Over as over:
            self.read("ended", winner=over.args[0])
            assert not self.facts

    def set_up(self):
        self.lost = False  # whether a removal has yet to be looked into
        while True:
            self.removals(dealt=False)
            deal = self.read("deal", side="shape", piles=[[], [], []])
            assert [*map(len, deal["reserves"])] == self.shares(deal["turn"])
            if not self.comes("removed"):
                break
        self.heads, self.turn = deal["heads"][:], deal["turn"]
        laid = [card for cards in deal["reserves"] for card in cards]
        assert sorted(self.heads + laid + deal["aside"]) == sorted(BOO_DECK)
        self.hands, self.piles = [[] for _ in range(self.seats)], [[], [], []]
        self.reserves = [[Held(card) for card in cards] for cards in deal["reserves"]]
        for seat in self.alive:
            self.draw(seat)

    def removals(self, dealt=True):
        gone = []
        while self.comes("removed"):
            gone.append(self.facts.pop(0)["seat"])
            self.alive.remove(gone[-1])
        if gone and len(self.alive) < 2:
            raise Over(self.alive[0] if self.alive else None)
        for seat in gone if dealt else ():
            self.hands[seat], self.reserves[seat], self.lost = [], [], True
        return bool(gone)

    def stays(self, seat):
        """Deal with any removals and second deck. Whether the seat is still there to be asked."""
        while seat in self.alive:
            if self.removals():
                continue
            if not (self.lost and self.lost_places()):
                self.lost = False
                return True
            places = self.lost_places()
            cards = self.read("replace", places=[place for place, _ in places])["cards"]
            assert not set(cards).intersection(self.heads)
            for (place, stack), card in zip(places, cards, strict=True):
                stack[place["position"]] = Held(card)
            self.lost = False
        return False

    def lost_places(self):
        stacks = [
            *(("pile", *each) for each in enumerate(self.piles)),
            *(("seat", *each) for each in enumerate(self.reserves)),
        ]
        return [
            ({kind: number, "position": position}, stack)
            for kind, number, stack in stacks
            for position, card in enumerate(stack)
            if card.holder != "all" and card.holder not in self.alive
        ]

    def play(self, seat):
        if not self.stays(seat):
            return seat
        play = self.read("play", seat=seat, side=self.side)
        card, pile, word = play["card"], play["pile"], self.side == "shape"
        self.hands[seat].remove(card)
        self.piles[pile].append(Held(card, seat))
        honest = card == "Fairy" or card.split()[word] == self.heads[pile].split()[word]
        assert (play["bluff"], play["left"]) == (not honest, self.count(seat))
        if not self.stays(seat):
            return seat
        self.draw(seat)
        if not self.stays(seat):
            return seat
        if not self.comes("boo"):
            self.read("unchallenged", seat=seat)
            self.wins_if_out(seat)
            return seat
        boo = self.read("boo", accused=seat)
        shouter = next(other for other in self.left_of(seat) if other in boo["shouters"])
        if self.stays(seat):
            self.read("reveal", shouter=shouter, card=card, honest=honest)
            self.piles[pile][-1].holder = "all"
        else:
            self.read("forfeit", accused=seat, shouter=shouter)
            card, honest = None, False
        right, wrong = (seat, shouter) if honest else (shouter, seat)
        self.settle(pile, right, wrong, honest)
        if self.flip == "boo" or (self.flip, card) == ("fairy", "Fairy"):
            self.side = "colour" if word else "shape"
            self.read("flip", side=self.side)
        return right

    def settle(self, pile, right, wrong, honest):
        old = Held(self.heads[pile], "all")
        self.read("take", seat=wrong, pile=pile, cards=[old, *self.piles[pile]])
        self.reserves[wrong] += [old, *self.piles[pile]] * (wrong in self.alive)
        self.piles[pile], self.heads[pile] = [], None
        if not honest and self.stays(right):
            gift = self.read("gift", seat=right, to=wrong)["card"]
            self.hands[right].remove(gift)
            self.reserves[wrong] += [Held(gift, right)] * (wrong in self.alive)
        if right in self.alive:
            self.wins_if_out(right)
        if self.stays(right) and set(self.hands[right]) != {"Fairy"}:
            self.heads[pile] = self.read("head", seat=right, pile=pile)["card"]
            self.hands[right].remove(self.heads[pile])
            self.wins_if_out(right)
        else:
            self.read("fairies" if right in self.alive else "restore", pile=pile, card=old)
            self.heads[pile] = str(old)
            self.reserves[wrong] = [card for card in self.reserves[wrong] if card is not old]
        while not self.stays(self.alive[0]):
            pass
        self.draw(right)
        self.draw(wrong)


class Held(str):
    """A face-down card's name, with the seat that can open it, or "all"."""

    def __new__(cls, name, holder=None):
        card = super().__new__(cls, name)
        card.holder = holder
        return card


class DuelReferee(Referee):
    """Referees a duel of Terrible Monster."""

    def game(self):
        deal = self.read("deal")
        self.hands, self.deck = [*map(list, deal["hands"])], deal["deck"][:]
        assert len({*self.hands[0], *self.hands[1], *self.deck}) == 16
        self.sides, self.discard, self.life, self.chips = [[], []], [], [4, 4], [2, 2]
        seat = self.starter()
        for number in range(1, 201):
            self.me, self.you = seat, 1 - seat
            self.turn(number)
            seat = self.you
        raise Over(None)

    def starter(self):
        wins = (["rock", "scissors"], ["scissors", "paper"], ["paper", "rock"])
        for _ in range(10):
            throws = self.read("throw")["throws"]
            if throws[0] != throws[1]:
                return self.read("start", seat=0 if throws in wins else 1)["seat"]
        return self.read("start", coin=True)["seat"]

    def turn(self, number):
        self.read("turn", seat=self.me, number=number)
        for monster, amount in ((TERRIBLE, 4), (CUTE, 1)):
            if monster in self.sides[self.me]:
                self.damage(monster, amount)
        self.plays = min(number, 2)
        self.draw(self.plays - 1)
        while self.plays and self.comes("play"):
            self.play()
        self.throw_away(len(self.hands[self.me]) - 5)

    def damage(self, card, amount):
        seat = self.me if card != TERRIBLE and WALL in self.sides[self.you] else self.you
        self.life[seat] = max(0, self.life[seat] - amount)
        self.read("damage", seat=seat, card=card, amount=amount, life=self.life[seat])
        if not self.life[seat]:
            raise Over(1 - seat)

    def draw(self, count):
        if count > len(self.deck) and self.discard:
            deck, old = self.read("reshuffle")["deck"], len(self.deck)
            assert (deck[:old], sorted(deck[old:])) == (self.deck, sorted(self.discard))
            self.deck, self.discard = deck[:], []
        if cards := self.deck[:count]:
            self.read("draw", seat=self.me, cards=cards)
            self.hands[self.me] += cards
            del self.deck[:count]

    def throw_away(self, count):
        if (count := min(count, len(self.hands[self.me]))) > 0:
            cards = self.read("discard", seat=self.me)["cards"]
            assert len(cards) == count
            for card in cards:
                self.hands[self.me].remove(card)
            self.discard += cards

    def pays(self, kind, seat, price):
        if self.chips[seat] < price or not self.comes(kind):
            return False
        self.chips[seat] -= price
        return self.read(kind, seat=seat)

    def move(self, kind, source, destination, **expected):
        card = self.read(kind, **expected)["card"]
        source.remove(card)
        destination.append(card)
        return card

    def play(self):
        card = self.move("play", self.hands[self.me], [], seat=self.me)
        assert card != TERRIBLE
        self.plays -= 1
        if not self.pays("counter", self.you, 1) or self.pays("break", self.me, 2):
            if card in (CUTE, WALL):
                self.move("enter", [card], self.sides[self.me], seat=self.me)
                return
            self.cast(card)
        self.move("spent", [card], self.discard)

    def cast(self, spell):
        me, hand, theirs = self.me, self.hands[self.me], self.hands[self.you]
        monsters = {TERRIBLE, CUTE, WALL}
        match spell:
            case "Fireball":
                self.damage(spell, 2)
            case "Summons" if self.comes("enter"):
                assert self.move("enter", hand, self.sides[me], seat=me) in monsters
            case "Revive" if monsters.intersection(self.discard):
                assert self.move("enter", self.discard, self.sides[me], seat=me) in monsters
            case "Transform":
                self.read("transform")
                for zone in (*self.hands, *self.sides, self.deck, self.discard):
                    zone[:] = [{TERRIBLE: CUTE, CUTE: TERRIBLE}.get(card, card) for card in zone]
            case "Banish" if any(self.sides):
                self.move("banish", self.sides[self.facts[0]["seat"]], self.discard)
            case "Quick Study":
                self.plays += self.read("extra", plays=1)["plays"]
                self.draw(2)
                self.throw_away(2)
            case "Deep Study":
                self.draw(3)
                self.throw_away(2)
            case "Salvage" if self.discard:
                self.move("salvage", self.discard, hand, seat=me)
            case "Seek" if self.deck:
                self.move("seek", self.deck, hand, seat=me)
                deck = self.read("shuffle")["deck"][:] if self.deck else []
                assert sorted(deck) == sorted(self.deck)
                self.deck = deck
            case "Sabotage" if theirs:
                assert sorted(self.read("peek", seat=me)["cards"]) == sorted(theirs)
                self.move("sabotage", theirs, self.discard, seat=me)
            case "Divination" if theirs:
                if self.facts[0].get("card") in theirs:
                    self.move("divine", theirs, hand, hit=True)
                else:
                    self.read("divine", hit=False)
            case "Haste":
                self.plays += self.read("extra", plays=2)["plays"]
            case "Ward" if sum(self.chips) < 6:
                self.read("ward", seat=me)
                self.chips[me] += 1
