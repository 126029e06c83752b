"""A catalogue of cheats. Seat 1 runs a modified node; the others are honest."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from netcore.crypto import proofs, shuffle
from netcore.crypto.group import ORDER, G, add, scalar_bytes, times
from netcore.crypto.masking import flatten, open_card, remask
from netcore.crypto.seals import commitment, seal
from netcore.formats.report import Status
from netcore.games.needs import Facing
from netcore.games.terrible import Kind as CardKind
from netcore.table import rounds
from netcore.table.charter import PROTOCOL
from netcore.table.choices import LacksRound, hand_of
from netcore.table.messages import MessageKind
from netcore.table.rounds import Speech
from netcore.table.showing import RevealRound, ShowRound
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.cached_crypto import cached_curve
from tests.support.duellist import Nosy
from tests.support.fast_group import fast_group
from tests.support.tampering import SMALL_ORDER, plain, replaced
from tests.support.world import World
from tui.present.verdict import explain

CHEAT = 1
CATALOGUE = {}
STRAY = (1, 2)  # the protocols in which a stray message is evidence
WRONG_LENGTH = "a list is missing or of the wrong length"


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
        self.faces = self.table.play.dealer.known.faces

    @property
    def deal(self):
        return self.table.play.dealer.deal

    @property
    def dues(self):
        return self.round.owed[CHEAT] if isinstance(self.round, ShowRound) else None

    def hand(self, cards):
        return hand_of(self.deal, CHEAT, cards)

    def shares(self, cards):
        return proofs.make_shares(self.who.context, self.deal.secrets[CHEAT], cards, self.rng)

    def announce(self, face):
        return self.say([face], 3, 1, *[0] * (self.table.charter.protocol > 1))

    def answer(self, found, proof, cards, order=()):
        """About a named card, with true shares of `cards` where the protocol has them."""
        return Speech(
            [found, proof, *[self.shares(cards)] * (self.table.charter.protocol > 1)], order
        )

    def deny(self, face):
        _, hand = self.hand(self.round.cards)
        blinded = [proofs.make_blinded(self.who.context, card, face, self.rng) for card in hand]
        return self.answer(0, blinded, [card for card, _ in blinded])

    def false_pass(self, fix):
        """The first pass that is owed, made of another card or to another key."""
        if not (self.dues and self.dues.passes):
            return None
        card, to = fix(*next(iter(self.dues.passes.values())))
        secret = self.deal.secrets[CHEAT]
        return self.say(proofs.make_pass(self.who.context, secret, card, to, self.rng), 1, 0)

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


def cheat(game, accusation, protocols=(1, 3)):
    """Registers a function that gives a Speech when it sees its chance, and otherwise None.

    Protocol 2 deals as protocol 3 does, so it is listed only where the two differ.
    """

    def register(function):
        for protocol in protocols:
            CATALOGUE[function.__name__, protocol] = (game, function, accusation)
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
    before = m.hand(m.round.prompt.offers[0].pick.cards)
    hand = shuffle.check_shuffle(m.who.context, *before, m.body[3][0])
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
    return m.dues and m.dues.shares and m.say(add(m.body[0][0][0], G), 0, 0, 0)


@cheat("boo, shouting", "sent decryption shares with a false proof")
def a_false_share_of_its_own_challenged_card(m):
    return isinstance(m.round, RevealRound) and m.say(add(m.body[0][0][0], G), 0, 0, 0)


@cheat("boo, shouting", "sent a passed card with a false proof", [3])
def another_card_passed_to_whoever_draws_it(m):
    return m.false_pass(lambda card, to: (open_card(49, m.deal.keys[CHEAT]), to))


@cheat("terrible, nosy", "sent a passed card with a false proof", [3])
def a_card_passed_to_a_key_that_nobody_has(m):
    return m.false_pass(lambda card, to: (card, times(7, G)))


@cheat("terrible, nosy", "sent a passed card with a false proof", [3])
def a_card_kept_back_from_the_deck_after_seek(m):
    joint = m.dues and m.deal.key(m.deal.joint)
    if m.dues and any(to == joint for _, to in m.dues.passes.values()):
        return m.false_pass(lambda card, to: (card, m.deal.keys[CHEAT]))
    return None


@cheat("terrible, nosy", f"sent nonsense in place of a passed card: {WRONG_LENGTH}", [3])
def a_card_hidden_from_sabotage(m):
    return m.dues and m.dues.passes and m.say(m.body[1][1:], 1)


@cheat("terrible, nosy", f"sent nonsense in place of a passed card: {WRONG_LENGTH}", [3])
def a_share_that_was_not_owed(m):
    if m.dues and m.dues.passes:
        return m.say(m.shares([card for card, _ in m.dues.passes.values()]), 0)
    return None


@cheat("terrible", "sent a move with a false proof", [3])
def a_false_share_of_a_face_up_card(m):
    return (
        m.topic == "play"
        and picks_face_up(m)
        and m.say(add(m.body[3][1][1][0][0], G), 3, 1, 1, 0, 0)
    )


@cheat("terrible", f"sent nonsense in place of a move: {WRONG_LENGTH}", [3])
def a_face_up_card_with_no_share(m):
    return m.topic == "play" and picks_face_up(m) and m.say(m.body[3][1][0], 3, 1)


@cheat("terrible, nosy", "sent an answer about a named card with a false proof", [3])
def a_false_share_in_a_denial(m):
    return isinstance(m.round, LacksRound) and m.say(add(m.body[2][0][0], G), 2, 0, 0)


@cheat("terrible", "sent nonsense in place of decryption shares: a scalar is not reduced")
def a_scalar_in_disguise(m):
    if m.dues and m.dues.shares:
        return m.say(scalar_bytes(int.from_bytes(m.body[0][1][1], "little") + ORDER), 0, 1, 1)
    return None


@cheat("boo", "sent a move with a false proof")
def a_fairy_from_up_the_sleeve(m):
    if m.topic == "play":
        key, _ = m.hand(())
        fairy = remask([open_card(49, key)], [9], key)[0]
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
    if isinstance(m.round, RevealRound) and m.body[1] and m.body[1][0][0] != 49:
        return m.say(49, 1, 0, 0)
    return None


@cheat("boo, shouting", "played a card that the rules did not allow there")
def a_fairy_to_head_a_pile(m):
    return m.topic == "head" and picks_face_up(m) and m.announce(49)


@cheat("terrible", "announced one card and played another")
def a_card_it_does_not_hold(m):
    if (
        m.topic == "play"
        and picks_face_up(m)
        and m.faces[m.intent.move.cards[0]] != CardKind.FIREBALL
    ):
        return m.announce(CardKind.FIREBALL)
    return None


@cheat("terrible", "played a card that the rules did not allow there")
def terrible_monster_from_the_hand(m):
    face = next((f for f in range(16) if m.game.kind(f) is CardKind.TERRIBLE_MONSTER), None)
    return m.topic == "play" and picks_face_up(m) and m.announce(face)


@cheat("terrible, nosy", "denied holding a card that was in their hand")
def denying_the_named_card(m):
    return isinstance(m.round, LacksRound) and m.body[0] and m.deny(m.round.face)


@cheat("terrible, nosy", "sent an answer about a named card with a false proof")
def denying_another_card_instead(m):
    return isinstance(m.round, LacksRound) and m.deny((m.round.face + 1) % 16)


@cheat("terrible, nosy", "handed over a different card from the one named")
def handing_over_another_card(m):
    if isinstance(m.round, LacksRound) and not m.body[0]:
        order = list(range(len(m.round.cards)))
        hand, proof = shuffle.make_shuffle(m.who.context, *m.hand(m.round.cards), order, m.rng)
        return m.answer(1, proof, hand[:1], order)
    return None


@cheat("terrible", "made a move that the rules did not allow ('break')")
def a_counter_break_with_chips_it_lacks(m):
    return m.topic == "play" and m.game.chips[CHEAT] < 2 and m.say(["break", 0, 0, []])


@cheat("terrible", "moved out of turn", STRAY)
def a_counter_with_no_chips(m):
    """With no chips it is not asked, so its counter lands in the opponent's step."""
    if m.topic == "play" and not m.game.chips[CHEAT] and m.opponents_turn():
        last = next(step for step in reversed(m.table.steps) if step.speakers == (0,))
        return m.also(MessageKind.MOVE, ["counter", 0, 0, []], last)
    return None


@cheat("boo", "moved out of turn", STRAY)
def moving_out_of_turn(m):
    return (step := m.opponents_turn()) and m.also(MessageKind.MOVE, m.body, step)


@cheat("boo", "signed two different messages for one step")
def shouting_and_passing_at_once(m):
    return m.topic == "boo" and m.body[0] == "pass" and m.also(MessageKind.MOVE, ["boo", 0, 0, []])


@cheat("terrible", "voted twice, differently, in one round")
def two_votes_in_one_round(m):
    m.also(MessageKind.VOTE, [0, [0]])
    return m.also(MessageKind.VOTE, [0, []])


@cheat("terrible", "cast an impossible vote", STRAY)
def a_vote_against_nobody_at_the_table(m):
    return m.also(MessageKind.VOTE, [0, [5]])


@cheat("terrible", "gave notice of leaving, yet went on signing")
def leaving_to_take_back_a_move(m):
    return m.topic == "play" and m.also(MessageKind.LEAVE, [2, []], m.table.steps[2])


@cheat("terrible", "sent an impossible notice of leaving", STRAY)
def a_notice_that_makes_no_sense(m):
    return m.also(MessageKind.LEAVE, "goodbye")


@cheat("terrible", "signed off a game that was not over", STRAY)
def declaring_the_game_over(m):
    return m.topic == "play" and m.also(MessageKind.DONE, [])


class Shouter:
    def __init__(self, rng, always):
        self.bot, self.answer = bot_for("boo", "easy", rng), "boo" if always else "pass"

    def choose(self, view):
        return next((m for m in view.moves() if m.action == self.answer), None) or self.bot.choose(
            view
        )


def table_for(kind, seed, people=2, protocol=PROTOCOL):
    game, _, manner = kind.partition(", ")
    rng = Random(seed)
    bot = {
        "": bot_for(game, "easy", rng),
        "nosy": Nosy(rng),
        "shouting": Shouter(rng, always=True),
        "never shouting": Shouter(rng, always=False),
    }[manner]
    return World(Terms(game), people, seed, bot=lambda level: bot, protocol=protocol)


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


@pytest.fixture
def group(name, protocol):
    """The curve itself is for the cheats on its proofs, and all protocols have the same proofs."""
    _, _, accusation = CATALOGUE[name, protocol]
    real = "not in the group" in accusation or (protocol > 1 and "false proof" in accusation)
    with cached_curve() if real else fast_group():
        yield


@pytest.mark.parametrize(("name", "protocol"), CATALOGUE)
def test_the_cheat_is_named_live_and_from_the_log_alone(name, protocol, group):
    kind, function, accusation = CATALOGUE[name, protocol]
    for seed in range(30):  # some cheats need the right cards
        world = table_for(kind, seed, protocol=protocol)
        happened = let_cheat(world, function)
        world.run()
        if happened:
            break

    assert [(c.seat, str(c.what)) for c in world.nodes[0].table.charges] == [(CHEAT, accusation)]
    report = world.report(0)
    assert report.status is Status.CHEATING
    assert [(c.name, c.what) for c in report.cheats] == [("Ben", accusation)]
    assert report.winner != "Ben"
    if protocol > 1 and report.removed and "throw" not in name:
        assert report.removed[0].step == happened[0] or "false_seal" in name, "in its own step"
    if protocol > 1 and "nobody_challenges" not in name:
        assert report.winner == "Ada"
    assert f"At step {report.cheats[0].step}, Ben {accusation}." in explain(report, exact=True)


@pytest.mark.parametrize("name", [name for name, protocol in CATALOGUE if protocol == 2])
def test_from_protocol_3_on_a_stray_message_is_dropped_and_the_game_finishes(name, fast):
    kind, function, _ = CATALOGUE[name, 2]
    for seed in range(30):
        world = table_for(kind, seed)
        happened = let_cheat(world, function)
        world.run()
        if happened:
            break
    report = world.report(0)
    assert happened and (report.status, report.removed) == (Status.FINISHED, ())
    assert report == world.report(CHEAT)


def test_a_false_proof_is_refused_in_its_own_step_and_the_others_play_on(fast):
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
def test_a_false_done_is_evidence_and_the_result_stands(keys, accusation, fast):
    world = table_for("terrible", 0)
    node = world.nodes[CHEAT]

    def sign_falsely():
        for body in keys:
            body = node.table.card_keys(CHEAT) if body is None else body
            world.whisper(CHEAT, 0, world.forge(CHEAT, MessageKind.DONE, node.table.step, body))
        node._sign_result = lambda: False
        return True

    node._sign_result = sign_falsely
    world.run(until=lambda: world.nodes[0].table.charges)
    report = world.report(0)
    assert [(c.seat, c.what) for c in report.cheats] == [(CHEAT, accusation)]
    assert report.winner == ("Ada" if node.table.play.game.outcome.winner == 0 else None)


def test_a_fork_is_found_even_if_no_node_ever_passed_both_messages_on():
    world = World(Terms("tiny"), 3, 1)
    world.nodes[CHEAT].local_seats.style = replace(world.style, auto_delay=100)
    world.run(until=lambda: all(n.table.step.speakers == (CHEAT,) for n in world.nodes.values()))
    world.crash(CHEAT)
    world.conditions.loss = 1
    for victim in (0, 2):
        message = world.forge(
            CHEAT, MessageKind.MOVE, world.nodes[victim].table.step, ["name", victim, 0, []]
        )
        world.act(victim, lambda node, message=message: node.replica.take(message))
    assert world.nodes[0].table.step.previous != world.nodes[2].table.step.previous
    world.conditions.loss = 0

    world.run(limit=10)

    for victim in (0, 2):
        assert [c.seat for c in world.report(victim).cheats] == [CHEAT]
