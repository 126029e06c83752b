"""A catalogue of cheats. Seat 1 runs a modified node; the others are honest."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from netcore.bots.catalog import make_bot
from netcore.cards import proofs, shuffle
from netcore.cards.group import ORDER, G, add, scalar_bytes
from netcore.cards.masking import flatten, open_card, remask
from netcore.cards.seals import commitment, seal
from netcore.games.needs import Facing
from netcore.games.terrible import Kind as CardKind
from netcore.record.report import Status
from netcore.record.verdict import explain
from netcore.table import rounds
from netcore.table.messages import Kind
from netcore.table.rounds import Speech
from netcore.table.terms import Terms
from tests.support.duellist import Nosy
from tests.support.tampering import SMALL_ORDER, plain, replaced
from tests.support.world import World

CHEAT = 1
CATALOGUE = {}


@dataclass
class Moment:
    """What the cheat has to work with, just as it is about to speak."""

    world: World
    table: object
    intent: object
    honest: Speech

    def __post_init__(self):
        self.round, self.game = self.table.play.round, self.table.play.game
        self.who, self.rng = self.table.speaker(CHEAT), self.world.rng
        self.body = plain(self.honest.body)
        self.topic = self.round.prompt and self.round.prompt.topic
        self.faces = self.table.play.dealer.sight.faces

    @property
    def deal(self):
        return self.table.play.dealer.deal

    def say(self, body, *path):
        """The honest message, with the part at `path` replaced."""
        return replace(self.honest, body=replaced(self.body, path, body))

    def also(self, kind, body, step=None):
        """The honest message, and another behind the node's back."""
        message = self.world.forge(CHEAT, kind, step or self.table.step, body)
        self.world.whisper(CHEAT, 0, message)
        return self.honest

    def opponents_turn(self):
        return next((s for s in self.table.steps[:-1] if s.speakers == (0,)), None)


def cheat(game, accusation):
    """Registers a function that gives a Speech when it sees its chance, and otherwise None."""

    def register(function):
        CATALOGUE[function.__name__] = (game, function, accusation)
        return function

    return register


def false_shuffle(m, fix):
    before, key = m.round.cards, m.round.key
    order, masks = list(range(len(before))), list(range(2, len(before) + 2))
    after = remask(fix(list(before)), masks, key)
    return m.say(
        [flatten(after), shuffle.prove(m.who.context, key, before, after, order, masks, m.rng)]
    )


def picks_face_up(m):
    offer = m.topic and m.round.prompt.offer(m.intent.move.action, m.intent.move.target)
    return offer and offer.pick and offer.pick.facing is Facing.UP and offer.pick.count == 1


def false_seal(m):
    """Seal the next face along, and believe it."""
    before = m.deal.masked(m.round.prompt.offers[0].pick.cards)
    hand = shuffle.check_shuffle(m.who.context, m.deal.joint_key, before, m.body[3][0])
    face = (m.faces[m.intent.move.cards[0]] + 1) % len(m.game.faces)
    m.faces[m.intent.move.cards[0]] = face
    return m.say([seal(m.who.context, hand[0], face, m.deal.salt(CHEAT, m.who.step, 0))], 3, 1)


@cheat("boo", "sent a card key with a false proof")
def a_key_it_does_not_know(m):
    return isinstance(m.round, rounds.KeyRound) and m.say(add(m.body[0], G), 0)


@cheat("terrible", "sent nonsense in place of a card key: a point is not in the group")
def a_key_of_small_order(m):
    return isinstance(m.round, rounds.KeyRound) and m.say(SMALL_ORDER, 0)


@cheat("terrible", "sent a card key with a false proof")
def a_proof_made_for_another_seat(m):
    theirs = m.table.speaker(0).context
    return isinstance(m.round, rounds.KeyRound) and m.say(proofs.make_key(theirs, 5, m.rng))


@cheat("boo", "changed a secret throw after committing to it")
def a_coin_changed_after_seeing_the_others(m):
    return isinstance(m.round, rounds.OpeningRound) and m.say(bytes(32), 0)


@cheat("terrible", "changed a secret throw after committing to it")
def rock_turned_into_paper(m):
    if isinstance(m.round, rounds.OpeningRound) and isinstance(m.body[0], list):
        return m.say((m.body[0][1] + 1) % 3, 0, 1)
    return None


@cheat("terrible", "made a move that the rules did not allow ('throw')")
def a_fourth_throw(m):
    value, salt = ["throw", 3, 0, []], bytes(32)
    return m.topic == "throw" and Speech(commitment(m.who.context, value, salt), [value, salt])


@cheat("boo", "sent a shuffle with a false proof")
def a_card_swapped_in_the_shuffle(m):
    if isinstance(m.round, rounds.ShuffleRound):
        return false_shuffle(m, lambda cards: [open_card(49, m.round.key), *cards[1:]])
    return None


@cheat("terrible", "sent a shuffle with a false proof")
def a_card_duplicated_in_the_shuffle(m):
    return isinstance(m.round, rounds.ShuffleRound) and false_shuffle(m, lambda c: [c[1], *c[1:]])


@cheat("terrible", "sent nonsense in place of a shuffle: a list is missing or of the wrong length")
def a_card_palmed_in_the_shuffle(m):
    return isinstance(m.round, rounds.ShuffleRound) and m.say(m.body[0][2:], 0)


@cheat("boo", "sent decryption shares with a false proof")
def a_false_share(m):
    return isinstance(m.round, rounds.ShareRound) and m.say(add(m.body[0][0][0], G), 0, 0, 0)


@cheat("terrible", "sent nonsense in place of decryption shares: a scalar is not reduced")
def a_scalar_in_disguise(m):
    if isinstance(m.round, rounds.ShareRound):
        return m.say(scalar_bytes(int.from_bytes(m.body[0][1][1], "little") + ORDER), 0, 1, 1)
    return None


@cheat("boo", "sent a move with a false proof")
def a_fairy_from_up_the_sleeve(m):
    if m.topic == "play":
        fairy = remask([open_card(49, m.deal.joint_key)], [9], m.deal.joint_key)[0]
        return m.say([*fairy, *m.body[3][0][0][2:]], 3, 0, 0)
    return None


@cheat("boo", "made a move that the rules did not allow ('play')")
def a_fourth_pile(m):
    return m.topic == "play" and m.say(3, 1)


@cheat("boo", "made a move that the rules did not allow ('pass')")
def passing_instead_of_playing(m):
    return m.topic == "play" and m.say(["pass", 0, 0, []])


@cheat("boo", "sent nonsense in place of a move: a list is missing or of the wrong length")
def a_play_without_a_seal(m):
    return m.topic == "play" and m.say([], 3, 1)


@cheat("boo, shouting", "sealed one card and laid another")
def a_false_seal_that_is_opened(m):
    return m.topic == "play" and false_seal(m)


@cheat("boo, never shouting", "put a false seal on a card")
def a_false_seal_that_nobody_challenges(m):
    return m.topic == "play" and false_seal(m)


@cheat("boo, shouting", "opened a seal as a different card from the one sealed")
def a_seal_opened_as_a_fairy(m):
    if isinstance(m.round, rounds.ShareRound) and m.body[1] and m.body[1][0][0] != 49:
        return m.say(49, 1, 0, 0)
    return None


@cheat("boo, shouting", "played a card that the rules did not allow there")
def a_fairy_to_head_a_pile(m):
    return m.topic == "head" and picks_face_up(m) and m.say([49], 3, 1)


@cheat("terrible", "announced one card and played another")
def a_card_it_does_not_hold(m):
    if m.topic == "play" and picks_face_up(m) and m.body[3][1] != [CardKind.FIREBALL]:
        return m.say([CardKind.FIREBALL], 3, 1)
    return None


@cheat("terrible", "played a card that the rules did not allow there")
def terrible_monster_from_the_hand(m):
    face = next((f for f in range(16) if m.game.kind(f) is CardKind.TERRIBLE_MONSTER), None)
    return m.topic == "play" and picks_face_up(m) and m.say([face], 3, 1)


@cheat("terrible, nosy", "denied holding a card that was in their hand")
def denying_the_named_card(m):
    if isinstance(m.round, rounds.LacksRound) and m.body[0]:
        hand = m.deal.masked(m.round.cards)
        return Speech(
            [0, [proofs.make_blinded(m.who.context, c, m.round.face, m.rng) for c in hand]]
        )
    return None


@cheat("terrible, nosy", "sent an answer about a named card with a false proof")
def denying_another_card_instead(m):
    if isinstance(m.round, rounds.LacksRound):
        hand, face = m.deal.masked(m.round.cards), (m.round.face + 1) % 16
        return Speech([0, [proofs.make_blinded(m.who.context, c, face, m.rng) for c in hand]])
    return None


@cheat("terrible, nosy", "handed over a different card from the one named")
def handing_over_another_card(m):
    if isinstance(m.round, rounds.LacksRound) and not m.body[0]:
        hand = m.deal.masked(m.round.cards)
        order = list(range(len(hand)))
        return Speech(
            [1, shuffle.make_shuffle(m.who.context, m.deal.joint_key, hand, order, m.rng)[1]], order
        )
    return None


@cheat("terrible", "made a move that the rules did not allow ('break')")
def a_counter_break_with_chips_it_lacks(m):
    return m.topic == "play" and m.game.chips[CHEAT] < 2 and m.say(["break", 0, 0, []])


@cheat("terrible", "moved out of turn")
def a_counter_with_no_chips(m):
    """With no chips it is not asked, so its counter lands in the opponent's step."""
    if m.topic == "play" and not m.game.chips[CHEAT] and m.opponents_turn():
        last = next(step for step in reversed(m.table.steps) if step.speakers == (0,))
        return m.also(Kind.MOVE, ["counter", 0, 0, []], last)
    return None


@cheat("boo", "moved out of turn")
def moving_out_of_turn(m):
    return (step := m.opponents_turn()) and m.also(Kind.MOVE, m.body, step)


@cheat("boo", "signed two different messages for one step")
def shouting_and_passing_at_once(m):
    return m.topic == "boo" and m.body[0] == "pass" and m.also(Kind.MOVE, ["boo", 0, 0, []])


@cheat("terrible", "voted twice, differently, in one round")
def two_votes_in_one_round(m):
    m.also(Kind.VOTE, [0, [0]])
    return m.also(Kind.VOTE, [0, []])


@cheat("terrible", "cast an impossible vote")
def a_vote_against_nobody_at_the_table(m):
    return m.also(Kind.VOTE, [0, [5]])


@cheat("terrible", "gave notice of leaving, yet went on signing")
def leaving_to_take_back_a_move(m):
    return m.topic == "play" and m.also(Kind.LEAVE, [2, []], m.table.steps[2])


@cheat("terrible", "sent an impossible notice of leaving")
def a_notice_that_makes_no_sense(m):
    return m.also(Kind.LEAVE, "goodbye")


@cheat("terrible", "signed off a game that was not over")
def declaring_the_game_over(m):
    return m.topic == "play" and m.also(Kind.DONE, [])


class Shouter:
    def __init__(self, rng, always):
        self.bot, self.answer = make_bot("boo", "easy", rng), "boo" if always else "pass"

    def choose(self, view):
        return next((m for m in view.moves() if m.action == self.answer), None) or self.bot.choose(
            view
        )


def table_for(kind, seed, people=2):
    game, _, manner = kind.partition(", ")
    rng = Random(seed)
    bot = {
        "": make_bot(game, "easy", rng),
        "nosy": Nosy(rng),
        "shouting": Shouter(rng, always=True),
        "never shouting": Shouter(rng, always=False),
    }[manner]
    return World(Terms(game), people, seed, bot=lambda level: bot)


def let_cheat(world, function):
    """Gives a list that holds the step, once the cheat has happened."""
    table, happened = world.nodes[CHEAT].table, []
    honest = table.speech

    def speech(seat, intent, rng):
        said = honest(seat, intent, rng)
        if not happened and (false := function(Moment(world, table, intent, said))):
            happened.append(table.step.number)
            return false
        return said

    table.speech = speech
    return happened


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_cheat_is_named_live_and_from_the_log_alone(name):
    kind, function, accusation = CATALOGUE[name]
    for seed in range(30):  # some cheats need the right cards
        world = table_for(kind, seed)
        happened = let_cheat(world, function)
        world.run()
        if happened:
            break

    assert [(c.seat, c.what) for c in world.nodes[0].table.charges] == [(CHEAT, accusation)]
    report = world.report(0)
    assert report.status is Status.CHEATING
    assert [(c.name, c.what) for c in report.cheats] == [("Ben", accusation)]
    assert report.winner != "Ben"
    assert f"At step {report.cheats[0].step}, Ben {accusation}." in explain(report)


def test_a_false_proof_is_refused_in_its_own_step_and_the_others_play_on():
    world = table_for("boo", 3, people=3)
    happened = let_cheat(world, a_fairy_from_up_the_sleeve)
    world.run()
    first, second = world.report(0), world.report(2)
    assert first == second
    assert [(r.seat, r.reason, r.proven, r.step) for r in first.removed] == [
        (CHEAT, "cheated", True, *happened)
    ]
    assert first.status is Status.CHEATING and first.winner in ("Ada", "Cy")


@pytest.mark.parametrize(
    ("keys", "accusation"),
    [
        ([[scalar_bytes(5)]], "published false card keys"),
        ([None, []], "signed off the game twice, differently"),
    ],
)
def test_a_false_done_is_evidence_and_the_result_stands(keys, accusation):
    world = table_for("terrible", 0)
    node = world.nodes[CHEAT]

    def sign_falsely():
        for body in keys:
            body = node.table.card_keys(CHEAT) if body is None else body
            world.whisper(CHEAT, 0, world.forge(CHEAT, Kind.DONE, node.table.step, body))
        node._sign_result = lambda: False
        return True

    node._sign_result = sign_falsely
    world.run(until=lambda: world.nodes[0].table.charges)
    report = world.report(0)
    assert [(c.seat, c.what) for c in report.cheats] == [(CHEAT, accusation)]
    assert report.winner == ("Ada" if node.table.play.game.outcome.winner == 0 else None)


def test_a_fork_is_found_even_if_no_node_ever_passed_both_messages_on():
    world = World(Terms("tiny"), 3, 1)
    world.nodes[CHEAT].pilots.style = replace(world.style, auto_delay=100)
    world.run(until=lambda: all(n.table.step.speakers == (CHEAT,) for n in world.nodes.values()))
    world.crash(CHEAT)
    world.weather.loss = 1
    for victim in (0, 2):
        message = world.forge(
            CHEAT, Kind.MOVE, world.nodes[victim].table.step, ["name", victim, 0, []]
        )
        world.act(victim, lambda node, message=message: node.replica.take(message))
    assert world.nodes[0].table.step.previous != world.nodes[2].table.step.previous
    world.weather.loss = 0

    world.run(limit=10)

    for victim in (0, 2):
        assert [c.seat for c in world.report(victim).cheats] == [CHEAT]
