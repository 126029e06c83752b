"""What can be said of a move in a duel, and when it is true."""

from random import Random

from netcore.bots.terrible.normal import greedy_move
from netcore.games.needs import Move
from netcore.games.terrible import Kind, Phase, events
from tests.analysis.review.checker.duel_knowledge import swapped
from tests.analysis.review.checker.duel_reader import (
    LANGUAGE,
    MONSTERS,
    TERRIBLE,
    WALL,
    Position,
    hurt,
    in_play,
    says,
)

__all__ = ["LANGUAGE", "Position"]

MAX_TRIES = 400  # to meet a loss that is said to be common
SOON = 3  # turns


# The name of a move

for _words, _action in {
    "End your turn": "end",
    r"Counter it \(1 chip\)": "counter",
    r"Break the counter \(2 chips\)": "break",
}.items():
    says(_words)(lambda r, action=_action: r.move.action == action)
for _words, _phase in {
    "Let it through": Phase.COUNTER,
    "Give it up": Phase.BREAK,
    "Summon none": Phase.SUMMON,
}.items():
    says(_words)(lambda r, phase=_phase: (r.move.action, r.game.phase) == ("pass", phase))
for _words, _actions in {
    "Play": "play",
    "Discard": "discard",
    "Discard their": "sabotage",
    "Summon": "summon",
    "Revive": "revive",
    "Take": "seek salvage",
    "Name": "divine",
}.items():
    says(f"{_words} <list>")(
        lambda r, kinds, own=_actions: r.move.action in own and sorted(r.named(r.move)) == kinds
    )


@says("Banish <who> <card>")
def _(r, mine, kind):
    return r.move == Move("banish", kind) and kind in in_play(r.game, r.seat(mine))


@says("<throw>")
def _(r, throw):
    return r.move == Move("throw", throw)


@says("No throw is better than another")
def _(r):
    return r.game.phase is Phase.THROW


# What a card does


@says("<card> would take <who> last life")
def _(r, kind, mine):
    return r.does(kind, all, lambda t: hurt(t, r.seat(mine), life=0))


@says("<card> would leave <who> with <n> life")
def _(r, kind, mine, life):
    return life and r.does(kind, all, lambda t: hurt(t, r.seat(mine), life=life))


@says("<card> would bounce off <who> Mirror Wall and hit <who>")
def _(r, kind, my_wall, me):
    walled = WALL in in_play(r.game, r.seat(my_wall))
    return walled and r.does(kind, all, lambda t: hurt(t, r.seat(me), reflected=True))


@says("<card> would come into play on <who> side")
def _(r, kind, mine):
    return enters(r, kind, all, kind, mine)


@says("<card> <would> put <card> in play on <who> side")
def enters(r, kind, how, monster, mine):
    def entered(trial):
        return [(e.seat, e.kind) for e in trial.told(events.Entered)] == [(r.seat(mine), monster)]

    return r.does(kind, how, entered)


@says("If they hold <card>, Summons could put it in play on their side")
def _(r, monster):
    return r.suppose_they_hold(monster) and enters(r, Kind.SUMMONS, any, monster, False)


@says("<card> <would> discard <who> <card>")
def banishes(r, kind, how, mine, monster):
    gone = events.Banished(r.seat(mine), monster)
    return r.does(kind, how, lambda t: gone in t.told(events.Banished))


@says("Transform would turn <who> <card> into <card>")
def transforms(r, mine, old, new):
    seat = r.seat(mine)
    before = in_play(r.game, seat)
    return r.does(
        Kind.TRANSFORM,
        all,
        lambda t: (
            (before - in_play(t.game, seat), in_play(t.game, seat) - before) == ({old}, {new})
        ),
    )


@says("Transform would turn the <card> in your hand into <card>")
def _(r, old, new):
    hand = set(r.before().hand(r.me))
    changes = (hand - swapped(hand), swapped(hand) - hand) == ({old}, {new})
    return changes and r.does(Kind.TRANSFORM, all, lambda t: t.told(events.Transformed))


@says("Transform would turn the <card> in the discard pile into <card>")
def _(r, old, new):
    pile = {laid.kind for laid in r.before().game.discard}
    changes = (pile - swapped(pile), swapped(pile) - pile) == ({old}, {new})
    return changes and r.does(Kind.TRANSFORM, all, lambda t: t.told(events.Transformed))


@says("Transform would change nothing in play")
def _(r):
    sides = [in_play(r.game, seat) for seat in (0, 1)]
    return r.does(Kind.TRANSFORM, all, lambda t: [in_play(t.game, s) for s in (0, 1)] == sides)


@says("<card> would let <who> draw <cards> and then discard <n>")
def studies(r, kind, mine, drawn, discarded):
    def counts(trial):
        draws = [(e.seat, len(e.drawn.cards)) for e in trial.told(events.Drew)]
        return draws, [prompt.offers[0].pick.count for prompt in trial.asked]

    return r.does(kind, all, lambda t: counts(t) == ([(r.seat(mine), drawn)], [discarded]))


@says("<card> would find no card to draw")
def _(r, kind):
    is_study = kind in (Kind.QUICK_STUDY, Kind.DEEP_STUDY)
    return is_study and r.does(kind, all, lambda t: not t.told(events.Drew))


@says("<card> could give <who> <card> from the discard pile")
def _(r, kind, mine, found):
    taken = events.Salvaged(r.seat(mine), found)
    return r.does(kind, any, lambda t: taken in t.told(events.Salvaged))


@says("<card> would let <who> pick one of the <cards> in the deck")
def seeks(r, kind, mine, count):
    def looks(trial):
        return [len(p.offers[0].pick.cards) for p in trial.asked if p.topic == "seek"]

    return r.seat(mine) == r.user and r.does(kind, all, lambda t: looks(t) == [count])


@says("<card> would give <who> the last card in the deck")
def _(r, kind, mine):
    return seeks(r, kind, mine, 1)


@says("<card> would let <who> see <who> <cards> and pick one to discard")
def sabotages(r, kind, mine, my_hand, count):
    def looks(trial):
        return [len(prompt.offers) for prompt in trial.asked if prompt.topic == "sabotage"]

    sides = r.seat(mine) == r.user != r.seat(my_hand)
    return sides and r.does(kind, all, lambda t: looks(t) == [count])


@says("<card> would make <who> discard <who> only card")
def _(r, kind, me, my_hand):
    return me == my_hand and sabotages(r, kind, not me, my_hand, 1)


@says("<card> would let <who> take a card from <who> hand by guessing it")
def divines(r, kind, mine, my_hand):
    sides = r.seat(mine) == r.user != r.seat(my_hand)
    return sides and r.does(kind, any, lambda t: any(e.hit for e in t.told(events.Divined)))


@says("<card> could take <card> from their hand")
def _(r, kind, wanted):
    hit = events.Divined(r.me, wanted, hit=True)
    return is_held(r, wanted) and r.does(kind, any, lambda t: hit in t.told(events.Divined))


@says("<card> would give <who> <n> more plays")
def hastens(r, kind, mine, plays):
    gain = events.Hastened(r.seat(mine), plays)
    return spare_cards(r) and r.does(kind, all, lambda t: gain in t.told(events.Hastened))


@says("Haste would do nothing, because <who> have no other card to play")
def _(r, mine):
    return r.seat(mine) == r.user and r.trials(Kind.HASTE) and not spare_cards(r)


def spare_cards(r):
    """Beside Haste. For all that the seat knows, any hidden card can be played."""
    unplayable = {TERRIBLE} if r.user == r.me else set()
    return set(r.before().hand(r.user)) - {Kind.HASTE, *unplayable}


@says("<card> would bring <who> up to <chips>")
def wards(r, kind, mine, chips):
    seat = r.seat(mine)
    gain = events.Warded(seat)
    return r.does(
        kind, all, lambda t: gain in t.told(events.Warded) and t.game.chips[seat] == chips
    )


# What a card cannot do

for _words, _is_so in {
    "the deck is empty": lambda game: not game.deck,
    "the discard pile is empty": lambda game: not game.discard,
    "no chip is left to take": lambda game: not game.stock,
    "no monster is in play": lambda game: not any(game.monsters),
    "no monster is in the discard pile": lambda game: (
        not any(k in MONSTERS for _, k in game.discard)
    ),
}.items():
    says(f"<card> would do nothing, because {_words}")(
        lambda r, kind, is_so=_is_so: r.does_nothing(kind) and is_so(r.before().game)
    )


@says("<card> would do nothing, because <who> hand is empty")
def _(r, kind, mine):
    return r.does_nothing(kind) and not r.before().hand(r.seat(mine))


@says("Summons would do nothing, because <who> hold no monster")
def _(r, mine):
    hands = [r.before().hand(r.me)] if mine else r.position.hands
    lacks = not any(kind in hand for hand in hands for kind in MONSTERS)
    return r.seat(mine) == r.user and lacks and r.does_nothing(Kind.SUMMONS)


@says("<who> hold no Summons to put Terrible Monster in play")
def _(r, mine):
    hand = r.before().hand(r.seat(mine))
    return r.seat(mine) == r.user and TERRIBLE in hand and Kind.SUMMONS not in hand


# What follows


@says("If nothing else changes, <card> would then take <who> last life")
def then_ends(r, monster, mine):
    return r.then(lambda b: (b.source, b.seat, b.life) == (monster, r.seat(mine), 0))


@says("If nothing else changes, <card> would then take 1 life from <who>")
def then_bites(r, monster, mine):
    return r.then(lambda b: (b.source, b.seat, b.amount) == (monster, r.seat(mine), 1))


@says("If nothing else changes, <who> Mirror Wall would turn <card>'s bite on <who>")
def _(r, my_wall, monster, me):
    bite = (monster, r.seat(me), True)
    return my_wall != me and r.then(lambda b: (b.source, b.seat, b.reflected) == bite)


@says("If nothing changes, <card> will take <who> last life")
def is_doomed(r, monster, mine):
    return any((b.source, b.seat, b.life) == (monster, r.seat(mine), 0) for b in r.untouched)


@says("That would stop <card> from taking <who> last life")
def saves(r, monster, mine):
    seat = r.seat(mine)
    dies = any((b.seat, b.life) == (seat, 0) for trial in r.last for b in trial.blows)
    return is_doomed(r, monster, mine) and r.last and not dies


@says("On your turn, your Banish could discard <card>")
def _(r, monster):
    gone = events.Banished(1 - r.me, monster)
    later = [end for t in r.last for end in t.idle(1, keeping=Kind.BANISH).playing(Kind.BANISH)]
    held = Kind.BANISH in r.now.hand(r.me)
    return held and any(gone in trial.told(events.Banished) for trial in later)


@says("In <n> of <n> tries after your choice, <card> soon took your last life")
def can_lose(r, losses, tries, source):
    """The count is the review's own. What is tested is that it can happen at all."""
    rng = Random(0)
    for _ in range(MAX_TRIES if r.played and 0 < losses <= tries else 0):
        trial = r.position.table(rng.choice(r.position.hands)).fork()
        game, trial.dealer.rng = trial.game, rng
        game.deck = tuple(rng.sample(game.deck, len(game.deck)))
        trial.do(r.played)
        while game.need and game.turn_number < r.game.turn_number + SOON:
            usual = greedy_move(game, game.need.seats[0], trial.dealer.faces, rng)
            trial.do(usual if rng.random() < 0.8 else rng.choice(trial.moves()))
        blows = (event for event in trial.dealer.history if isinstance(event, events.Hurt))
        if any((b.source, b.seat, b.life) == (source, r.me, 0) for b in blows):
            return True
    return False


# Chips


def if_played(r, kind):
    """The phases that follow if each player pays whenever they are asked."""
    table = r.before()
    if table.game.phase is not Phase.PLAY or not r.game.plays_left or not r.trials(kind):
        return None
    play = next(move for move in table.moves() if table.kinds(move) == [kind])
    trial, phases = table.after(play), []
    while trial.game.phase in (Phase.COUNTER, Phase.BREAK):
        phases.append(trial.game.phase)
        trial.do(Move(trial.game.need.topic))
    return phases


for _words, _phases in {
    "They have no chip to counter <card>": [],
    "They could counter <card>, and you have too few chips to break that": [Phase.COUNTER],
    "If they counter <card>, you have the chips to break that": [Phase.COUNTER, Phase.BREAK],
}.items():
    says(_words)(lambda r, kind, phases=_phases: if_played(r, kind) == phases)


@says("They may still spend a chip to counter <card>")
def _(r, kind):
    return if_played(r, kind)


@says("They could break your counter for <chips>")
def can_break(r, chips):
    countered = r.game.phase is Phase.COUNTER and r.now.after(Move("counter"))
    if not countered or countered.game.phase is not Phase.BREAK:
        return False
    stock = countered.game.stock
    countered.game._resolve = list  # the payment alone, without the card's effect
    countered.dealer.step({1 - r.me: Move("break")})
    return countered.game.stock - stock == chips


@says("They have too few chips to break your counter")
def cannot_break(r):
    countering = r.game.phase is Phase.COUNTER
    return countering and r.now.after(Move("counter")).game.phase is not Phase.BREAK


@says("You keep your <chips>")
def _(r, chips):
    if r.move.action != "pass":
        return False
    trial = r.now.after(r.move)
    return r.game.chips[r.me] == chips > 0 and not hurt(trial, r.me, life=0)


# Hands


@says("You know that they hold <card>")
def is_held(r, kind):
    return all(kind in hand for hand in r.position.hands)


@says("You know that they do not hold <card>")
def is_not_held(r, kind):
    return not any(kind in hand for hand in r.position.hands)


@says("They may hold <card>")
def _(r, kind):
    return r.suppose_they_hold(kind)


@says("If they hold Revive, your choice lets them bring Terrible Monster back")
def _(r):
    if not (r.played and r.played.action == "discard" and r.suppose_they_hold(Kind.REVIVE)):
        return False
    trials = r.now.holding_what_is_left_by(r.played).with_the_turn(1 - r.me).playing(Kind.REVIVE)
    revived = any(TERRIBLE in in_play(trial.game, 1 - r.me) for trial in trials)
    return revived and TERRIBLE in r.named(r.played)


@says("You keep <list> in your hand")
def keeps(r, kinds):
    hand = set(r.now.hand(r.me)) - set(r.named(r.move))
    over = r.move.action == "end" and r.now.after(r.move).game.phase is Phase.DISCARD
    return hand >= set(kinds) and not over


@says("You keep your <cards> for later")
def _(r, count):
    hand = r.now.hand(r.me)
    return r.move.action == "end" and len(hand) == count and keeps(r, hand)


@says("You will have to discard <cards>")
def _(r, count):
    game = r.now.after(r.move).game
    return game.phase is Phase.DISCARD and game.need.offers[0].pick.count == count


@says("You have to discard your whole hand")
def _(r):
    return r.move.action == "discard" and len(r.move.cards) == len(r.game.hands[r.me])


@says("You hold no monster")
def _(r):
    return not set(r.now.hand(r.me)) & set(MONSTERS)


@says("You have no play left this turn")
def _(r):
    return r.game.turn == r.me and not r.game.plays_left
