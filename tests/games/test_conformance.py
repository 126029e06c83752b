"""What has to hold for every game in the catalog, on random legal play and removals."""

import os
from collections import Counter, defaultdict
from copy import copy, deepcopy
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest

from netcore.catalog import GAMES, find
from netcore.games import needs
from netcore.games.base import IllegalMove, Voice
from netcore.games.events import Ended, Removed
from netcore.games.needs import Choose, Facing, Manner, Move
from netcore.games.terrible.events import Deal, Peeked
from netcore.platform.rules_pages import rules_text
from tests.games.tables import NAMES, all_seeing, random_game
from tests.support.tiny import edition
from tui.games.catalog import presenter_for

HERE = Path(__file__).parent
LONG_NAMES = [f"{name} (bot 2)" for name in NAMES]
LISTS_HANDS = (Deal, Peeked)  # which cannot fit one line
BOARD_WIDTH = 78


def duel_cards(game):
    face_up = (*game.discard, *game.monsters[0], *game.monsters[1], game.casting)
    return [*game.hands[0], *game.hands[1], *game.deck, *(laid.card for laid in face_up if laid)]


CARDS_ON_THE_TABLE = {"boo": lambda game: game.cards(), "terrible": duel_cards}

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
EDITIONS = list(dict.fromkeys(edition(key, protocol) for key in GAMES for protocol in (1, 2)))
every_edition = pytest.mark.parametrize("rules", EDITIONS, ids=lambda r: f"{r.key} {r.version}")


def games(rules, count, watch=None):
    """Whole games, over all seat counts and options. Every other one has removals."""
    settings = [
        dict(zip(rules.options, values, strict=True))
        for values in product(*(option.values for option in rules.options.values()))
    ]
    for seed in range(count):
        seats = rules.seat_counts[seed % len(rules.seat_counts)]
        options, protocol = (
            settings[seed // 2 % len(settings)],
            rules.protocols[seed // 4 % len(rules.protocols)],
        )
        yield random_game(rules, seats, seed, options, seed % 2 / 40, watch, protocol)


def watch_games(rules, count, watch):
    assert all(dealer.game.outcome for dealer in games(rules, count, watch))


def fork(dealer):
    twin = copy(dealer)
    for name in ("history", "faces", "live", "_public", "_shown_to"):
        setattr(twin, name, copy(getattr(dealer, name)))
    twin._private = {seat: dict(faces) for seat, faces in dealer._private.items()}
    twin.game, twin.rng = dealer.game.copy(), Random(0)
    return twin


@every_edition
def test_games_end_once_and_removed_seats_are_asked_nothing(rules):
    def watch(dealer, moves):
        gone = {event.seat for event in dealer.history if isinstance(event, Removed)}
        assert dealer.game.outcome is None
        assert not gone.intersection(moves)

    for dealer in games(rules, 60, watch):
        ends = [event for event in dealer.history if isinstance(event, Ended)]
        assert ends == [dealer.history[-1]] == [Ended(dealer.game.outcome)]
        assert dealer.protocol == 1 or Removed(dealer.game.outcome.winner) not in dealer.history
        tally = rules.tally(len(dealer.game.standing()), dealer.history, dealer.faces)
        assert [len(row) for row in tally.rows] == [len(tally.columns)] * len(
            dealer.game.standing()
        )


@every_edition
def test_cards_are_conserved(rules):
    """A deck counts once its shuffle is done. A new deal clears the table, and a second deck
    adds to it."""
    opened, decks = [], Counter()

    class Watched(rules):
        def advance(self, result):
            if isinstance(self.need, needs.Open):
                opened.append(Counter(self.need.faces))
                if self.phase.name == "OPEN":
                    assert opened[-1] == opened[0]
                    decks.clear()
            elif isinstance(self.need, needs.Shuffle) and self.phase.name in (
                "SHUFFLE",
                "SECOND_DECK",
            ):
                decks.update(opened[-1])
            return super().advance(result)

    def watch(dealer, moves):
        if moves:
            cards = CARDS_ON_THE_TABLE[rules.key](dealer.game)
            aside = set(getattr(dealer.game, "aside", ())) if dealer.protocol > 1 else set()
            assert len(set(cards)) == len(cards) and set(cards) - aside <= dealer.live
            assert aside or set(cards) == dealer.live or dealer.game.out
            assert Counter(dealer.faces[card] for card in cards) == decks

    watch_games(Watched, 60, watch)


@every_game
def test_prompts_are_well_formed(rules):
    def watch(dealer, moves):
        prompt = dealer.game.need
        if isinstance(prompt, Choose):
            picks = [offer.pick for offer in prompt.offers if offer.pick]
            assert len({(offer.action, offer.target) for offer in prompt.offers}) == len(
                prompt.offers
            )
            assert all(type(offer.target) is int for offer in prompt.offers)
            assert len(prompt.seats) == 1 if prompt.manner is Manner.TURN else not picks
            assert all(0 < pick.count <= len(pick.cards) for pick in picks)
            assert all(pick.allowed is None or pick.facing is Facing.UP for pick in picks)

    watch_games(rules, 30, watch)


@every_game
def test_every_offered_move_is_accepted_and_leaves_the_original_alone(rules):
    rng = Random(0)

    def watch(dealer, moves):
        if moves and rng.random() < 0.3:
            before = deepcopy(vars(dealer.game))
            for seat in moves:
                for move in dealer.view(seat).moves():
                    twin = fork(dealer)
                    twin.step(moves | {seat: move})
                    twin.settle()
                    assert vars(twin.game) != before
            assert vars(dealer.game) == before

    watch_games(rules, 18, watch)


@every_game
def test_other_moves_are_refused(rules):
    def watch(dealer, moves):
        for seat, move in list(moves.items())[:1]:
            legal = dealer.view(seat).moves()
            wrong = [replace(move, action="cheat"), replace(move, target=99)]
            wrong += [replace(move, cards=cards) for cards in ((), move.cards * 2)]
            wrong += [Move(move.action, move.target, (card,)) for card in list(dealer.faces)[-9:]]
            attempts = [moves | {seat: other} for other in wrong if other not in legal]
            for attempt in (*attempts, {}, moves | {99: move}):
                with pytest.raises(IllegalMove):
                    dealer.step(attempt)

    watch_games(rules, 18, watch)


@every_edition
def test_a_view_holds_exactly_what_its_seat_was_shown(rules):
    """The needs and their results are the only way to learn a face, so they alone are read."""
    shown = defaultdict(set)

    class Watched(rules):
        def __init__(self, seats, options):
            shown.clear()
            super().__init__(seats, options)

        def advance(self, result):
            for seat, cards in cards_learned(self.need, result):
                shown[seat].update(cards)
            return super().advance(result)

    def watch(dealer, moves):
        for seat in (None, *range(len(dealer.game.standing()))):
            assert set(dealer.view(seat).faces) == shown[None] | shown[seat]

    watch_games(Watched, 30, watch)


@every_edition
def test_a_deal_that_fits_is_the_real_cards_in_an_order_that_the_seat_cannot_rule_out(rules):
    rng, redealt = Random(0), []

    def watch(dealer, moves):
        if rng.random() < 0.15 or dealer.game.outcome:
            real = {card: dealer.faces[card] for card in CARDS_ON_THE_TABLE[rules.key](dealer.game)}
            view = dealer.view(rng.choice([None, *range(len(dealer.game.standing()))]))
            deal = view.unseen().deal(rng)
            assert deal.keys() == real.keys() and Counter(deal.values()) == Counter(real.values())
            assert all(view.faces.get(card, face) == face for card, face in deal.items())
            assert replace(view, faces=dealer.faces).unseen().deal(rng) == real
            redealt.append(deal != real)

    for dealer in games(rules, 30, watch):
        watch(dealer, {})
    assert sum(redealt) > len(redealt) / 2


def cards_learned(need, result):
    """Who learns which cards. None stands for everyone."""
    match need:
        case needs.Open():
            yield None, result.cards
        case needs.Reveal(cards):
            yield None, cards
        case needs.Show(hands):
            yield from hands
        case needs.Remask(seat):
            yield seat, result.cards
        case needs.Lacks(seat) if isinstance(result, needs.Found):
            yield from ((None, [result.card]), (seat, result.rest))
        case Choose():
            for seat, answer in result.answers.items():
                yield from ((None if answer.faces else seat, answer.picked), (seat, answer.rest))


@every_game
def test_everything_can_be_put_into_plain_words(rules):
    words = presenter_for(rules)

    def watch(dealer, moves):
        game = dealer.game
        for seat in (None, 0):
            assert_plain(words.describe(game, dealer.view(seat).voice(LONG_NAMES)), width=240)
        for seat in list(moves)[:1]:
            view = dealer.view(seat)
            voice = view.voice(LONG_NAMES)
            labels = (words.label(game, move, voice) for move in view.moves())
            assert_plain([words.question(game, voice), *labels])

    for dealer in games(rules, 30, watch):
        voices = [dealer.view(seat).voice(LONG_NAMES) for seat in (None, 0, 1)]
        for voice in (*voices, Voice(LONG_NAMES, None, dealer.faces)):
            assert_plain(words.describe(dealer.game, voice)[:1])
            for event in dealer.history:
                if told := str(event.tell(voice) or ""):
                    assert_plain([told], 240 if isinstance(event, LISTS_HANDS) else BOARD_WIDTH)
                    assert voice.you is None or LONG_NAMES[voice.you] not in told


def assert_plain(lines, width=BOARD_WIDTH):
    for line in lines:
        assert line.isascii() and line.isprintable() and line[0].isupper() and len(line) <= width


@every_game
def test_the_golden_playthrough(rules):
    """After a deliberate change, run with UPDATE_GOLDEN=1 and read the difference."""
    dealer = random_game(rules, min(3, rules.seat_counts[-1]), seed=11)
    voice = all_seeing(dealer)
    lines = [
        *(event.tell(voice) for event in dealer.history),
        *presenter_for(rules).describe(dealer.game, voice),
    ]
    text = "".join(f"{line}\n" for line in lines if line)
    golden = HERE / "golden" / f"{rules.key}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(text, encoding="utf-8")
    assert text == golden.read_text(encoding="utf-8")


@every_game
def test_rules_are_found_by_key_and_version(rules):
    assert find(rules.key, rules.version) is rules is edition(rules.key, 2)
    assert find(rules.key, rules.version + 1) is find("chess", 1) is None


@every_game
def test_the_manual_links_to_the_packaged_rules_page(rules):
    root = HERE.parents[1]
    page = root / "netcore" / "games" / rules.key / "rules.md"
    assert f"]({page.relative_to(root).as_posix()})" in (root / "README.md").read_text("utf-8")
    assert page.read_text(encoding="utf-8") == rules_text(rules.key)
    assert all(word in rules_text(rules.key) for word in ("unofficial", "[P]", "[H]"))
