"""Positions with a known answer, and what a judgement may and may not depend on."""

from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

from netcore.analysis.review.analyst import Analyst, options
from netcore.analysis.review.judge import Excuse, Grade, Judgement, advise, estimate, judge
from netcore.analysis.review.odds import calibrate
from netcore.analysis.review.timeline import Timeline
from netcore.catalog import GAMES, analyst_for
from netcore.games.needs import Move
from netcore.games.open_dealer import OpenDealer
from netcore.pieces import finish
from tests.analysis.review.reasons import label as label_of
from tests.games.tables import NAMES, BooTable, DuelTable, random_game, random_moves
from tests.support.tiny import edition
from tests.tuning.games import analyst_of, decisions
from tui.present.hint import hint_in_words
from tui.present.review_words import judgement_words

SERIOUS = (Grade.MISTAKE, Grade.BLUNDER)
WORMS = "Red Worm, Gold Worm, Lime Worm, Blue Worm, Pink Worm, Grey Worm"


def judged(table, label, excuse=None):
    view = table.view(0)
    (move,) = (move for move in options(view) if label_of(view, move) == label)
    return in_words(view, finish(judge(analyst_of(view), move, excuse)))


def in_words(view, found):
    """Return a judgement's figures, with its moves and its reason as a player reads them."""
    words = judgement_words(view, NAMES, found)._asdict()
    return SimpleNamespace(chances=found.chances, loss=found.loss, grade=found.grade, **words)


def test_a_missed_lethal():
    table = DuelTable.of_16("Fireball, Ward", "Banish", life=(2, 2), plays=1)
    for label in ("End your turn", "Play Ward"):
        found = judged(table, label)
        assert (found.best, found.chances) == ("Play Fireball", (1, 0))
        assert found.grade in SERIOUS
        assert found.why.startswith("Fireball would take their last life.")
    assert judged(table, "Play Fireball").loss == 0


def test_a_lethal_that_is_only_put_off_within_the_turn_is_not_missed():
    table = DuelTable.of_16("Fireball, Ward", life=(2, 2), plays=2)
    assert judged(table, "Play Ward").grade is Grade.GOOD


def test_an_uncountered_summons_of_terrible_monster():
    table = DuelTable.of_16(
        "Fireball, Mirror Wall, Ward", "Summons, Terrible Monster", chips=(2, 1)
    )
    table.do("end")
    table.play("Summons")
    found = judged(table, "Let it through")
    assert found.grade in SERIOUS
    assert found.best == "Counter it (1 chip)"
    assert "If they hold Terrible Monster, Summons could put it in play" in found.why
    assert "tries after your choice, Terrible Monster soon took your last life" in found.why


def test_a_summons_is_not_feared_by_whoever_holds_all_the_monsters():
    table = DuelTable.of_16("Terrible Monster, Cute Beast, Mirror Wall", "Summons", chips=(1, 1))
    table.do("end")
    table.play("Summons")
    assert judged(table, "Let it through").grade is Grade.GOOD
    assert judged(table, "Counter it (1 chip)").best == "Let it through"


def test_a_fairy_wasted_before_the_last_card():
    table = BooTable.of_54("Fairy, Blue Squid", 3, 4, 4)
    found = judged(table, "Fairy on the Red Bat (true)")
    assert found.grade in SERIOUS
    assert found.best.startswith("Blue Squid")
    assert "You keep a Fairy, so your last card can be true." in found.why


def claimed_worm(seen):
    table = BooTable.of_54("Red Blob, Blue Squid, Gold Bat, Pink Troll", 4, 5, seen=seen, to_play=2)
    table.play(table.name(table.game.hands[2][0]), pile=2)
    return table


def test_a_pass_at_a_claim_that_cannot_be_true():
    found = judged(claimed_worm(WORMS + ", Fairy" * 5), "Let it pass")
    assert found.grade in SERIOUS
    assert found.best == "Shout Boo!"
    assert found.why.startswith("You know where all 7 Worms and all 5 Fairies are")


def test_a_claim_that_a_fairy_could_make_true_is_not_called_impossible():
    why = judged(claimed_worm(WORMS), "Let it pass").why
    assert "only a Fairy would be true" in why


def test_a_pass_gets_the_benefit_of_the_doubt_unless_the_lie_is_certain():
    shout, let_pass = Move("boo"), Move("pass")
    assert analyst_of(claimed_worm(WORMS).view(0)).uncertainty(shout, let_pass) > 0.01
    assert analyst_of(claimed_worm(WORMS + ", Fairy" * 5).view(0)).uncertainty(shout, let_pass) == 0


def test_a_pass_at_a_last_card_gives_the_game_away():
    table = BooTable.of_54("Fairy, Blue Squid", 1, 6, to_play=1)
    table.play(table.name(table.game.hands[1][0]))
    found = judged(table, "Let it pass")
    assert found.grade in SERIOUS
    assert found.loss == pytest.approx(found.chances[0])


def test_an_excused_move_loses_nothing():
    table = claimed_worm(WORMS + ", Fairy" * 5)
    found = judged(table, "Let it pass", Excuse.OUT_OF_TIME)
    assert (found.loss, found.best, found.why) == (
        0,
        "Let it pass",
        "Time ran out, so a bot chose.",
    )


def test_a_hint_gives_the_reason_that_a_review_would():
    table = DuelTable.of_16("Fireball, Ward", life=(2, 2), plays=1)
    hint = hint_in_words(finish(advise(analyst_of(table.view(0)))), table.view(0), NAMES)
    assert hint == f"Play Fireball. {judged(table, 'End your turn').why}"


class NoisyAnalyst(Analyst):
    """Passing is worse than shouting by `edge`, under so much `noise`."""

    effort = 8
    calibration = {"a_choice": (0,), "the_search_odds": (1,)}  # noqa: RUF012

    def __init__(self, edge, noise, seed):
        super().__init__(claimed_worm("").view(0))
        self.edge, self.noise, self.seed = edge, noise, seed

    def trial(self, move, number):
        luck = Random(f"{self.seed} {move} {number}").uniform(-self.noise, self.noise)
        chance = 0.5 + luck - self.edge * (move.action == "pass")
        return (chance, 1 - chance, 0)

    def sample_deal(self, rng):
        raise NotImplementedError


def test_a_difference_within_the_noise_is_called_good_and_one_beyond_it_is_not():
    def blamed(edge):
        return sum(
            finish(judge(NoisyAnalyst(edge, 0.35, seed), Move("pass"))).loss > 0
            for seed in range(100)
        )

    assert blamed(0) <= 5
    assert blamed(0.15) >= 90


def swapped(dealer, seat, rng):
    """The same table, with every card that the seat has not been shown changed for another."""
    hidden = sorted(dealer.live - dealer.view(seat).faces.keys())
    faces = [dealer.faces[card] for card in hidden]
    faces = dealer.faces | dict(zip(hidden, rng.sample(faces, len(faces)), strict=True))
    shown = {None: dealer._public, **dealer._private}
    twin = OpenDealer.taking_over(dealer.game.copy(), faces, shown, rng)
    twin.history = dealer.history
    return twin


@pytest.mark.parametrize("key", GAMES)
def test_a_judgement_stays_when_unseen_cards_are_swapped(key, monkeypatch):
    rng, rules, compared = Random(5), GAMES[key], 0
    monkeypatch.setattr(analyst_for(rules), "effort", 2)
    dealer = OpenDealer(rules(rules.usual_seats, {}), rng)
    while compared < 8:
        seat, moves = dealer.settle().seats[0], random_moves(dealer, rng)
        twin = swapped(dealer, seat, rng)
        if twin.faces != dealer.faces:
            first, second = (
                finish(judge(analyst_of(d.view(seat)), moves[seat])) for d in (dealer, twin)
            )
            assert first == second
            compared += 1
        dealer.step(moves)


@pytest.mark.parametrize(("key", "protocol"), [("boo", 2), ("boo", 1), ("terrible", 2)])
def test_any_position_gets_chances_and_a_sentence(key, protocol, monkeypatch):
    rules, rng, topics = edition(key, protocol), Random(1), set()
    monkeypatch.setattr(analyst_for(rules), "effort", 1)

    def look(dealer, moves):
        for seat, move in list(moves.items())[:1]:
            view = dealer.view(seat)
            if view.prompt.topic in topics and rng.random() > (0.04 if key == "boo" else 0.15):
                continue
            topics.add(view.prompt.topic)
            analyst = analyst_of(view)
            found, public = (
                finish(judge(analyst, move)),
                finish(estimate(analyst_of(dealer.view(None)))),
            )
            assert 0 <= found.loss <= found.chances[seat] <= 1 + 1e-9
            assert sum(found.chances) == pytest.approx(1) == sum(public.chances)
            assert in_words(view, found).why.endswith(".")

    for seed in range(10 if key == "boo" else 25):
        seats = rules.seat_counts[seed % len(rules.seat_counts)]
        random_game(rules, seats, seed, removals=0.004, watch=look, protocol=protocol)
    assert len(topics) == {"boo": 4, "terrible": 12}[key]


@pytest.mark.parametrize("key", GAMES)
def test_lowering_a_chance_never_reorders_the_moves_of_one_choice(key):
    found, _ = decisions(key, ["easy"] * GAMES[key].usual_seats, "calibration")
    kinds = {analyst_of(view).kind_of_choice() for view, _ in found}
    weights = analyst_for(GAMES[key]).calibration
    assert kinds
    for kind in kinds:
        calibrated = [calibrate((n / 50, 1 - n / 50), 0, kind, weights) for n in range(51)]
        assert all(worse[0] < better[0] for worse, better in pairwise(calibrated))
        assert [sum(chances) for chances in calibrated] == pytest.approx([1] * len(calibrated))


def test_a_good_chance_is_lowered_most_at_a_boo_that_would_nearly_win():
    def left_of_a_good_chance(hand, claimed):
        table = BooTable.of_54(hand, 4, 5, to_play=2 if claimed else 0)
        if claimed:
            table.play(table.name(table.game.hands[2][0]))
        analyst = analyst_of(table.view(0))
        return calibrate((0.8, 0.1, 0.1), 0, analyst.kind_of_choice(), analyst.calibration)[0]

    three = "Red Blob, Blue Squid, Gold Bat"
    near, far = (left_of_a_good_chance(hand, True) for hand in (three, f"{three}, Pink Troll"))
    assert near < far < left_of_a_good_chance(three, False) < 0.8


def test_luck_is_all_of_the_result_that_the_choices_do_not_explain():
    own = [(0.5, 0.0), (0.8, 0.3), (0.45, 0.0), (0.5, 0.05)]
    judgements = [
        Judgement((chance, 1 - chance), Move("a"), Move("b"), loss) for chance, loss in own
    ]
    timeline = Timeline(0, judgements, (0.0, 1.0))
    assert (timeline.loss, timeline.luck) == pytest.approx((0.35, -0.15))
    assert [swing.luck for swing in timeline.swings] == pytest.approx([0.3, -0.05, 0.05, -0.45])
    assert [swing.at for swing in timeline.turning_points] == [0, 1, 3]
    assert list(timeline.grades.values()) == [2, 1, 0, 1]
