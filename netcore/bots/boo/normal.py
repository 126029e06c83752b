"""The normal bot, which plays as a casual player would."""

from itertools import takewhile

from netcore.bots.base import Bot
from netcore.bots.boo.memory import unplaced
from netcore.games.base import View
from netcore.games.boo import MonsterBoo, Phase
from netcore.games.boo.cards import FAIRY, count_true
from netcore.games.boo.events import Played, Unchallenged, Verdict
from netcore.games.boo.moves import BOO, HEAD, PASS
from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Faces, Move, Seat

ASSUMED_BLUFFING = 0.15  # how often an opponent is taken to lie without need
TRUST = 6  # how many verdicts it takes to outweigh ASSUMED_BLUFFING
SPOT_CHECKS = 0.12  # the chance of a shout that only just fails to pay, lest lying be free
GRUDGE = 0.12  # added to the chance of a shout at someone who caught the bot lying
PATIENCE = 5  # plays with no Boo, after which it grows restless
RESTLESSNESS = 0.12  # added to the chance of a shout by each play beyond PATIENCE
OWN_BLUFFING = 0.10  # the chance of a bluff on a bare pile; it is less on a larger one
BLUFFING_RISE = 0.05  # added to OWN_BLUFFING by each play with no Boo
CATCH_WORTH = 2  # cards shed by a right shout: the gift and the new Monster
WIN_WORTH = 4  # the worth, in cards, of a right shout that sheds the last ones
HOARDING = 8  # with so many cards left or fewer, it would rather lie than spend its only Fairy
FAIRY_WORTH = 3  # a Fairy counts as this many true cards


class Normal(Bot[MonsterBoo]):
    """Plays true cards on big piles, and lies on small ones, the more so while nobody shouts.

    It keeps a Fairy or a true card for last, and picks a new Monster to suit its hand. It shouts at
    every last card, and when the odds pay for the pile or for a win. It also shouts on a whim: at
    whoever last caught it lying, and ever more readily after five plays with no Boo. Its odds come
    from the cards that it can place, and from how often that player has been caught.
    """

    def choose(self, view: View[MonsterBoo]) -> Move:
        if view.game.phase is Phase.WINDOW:
            return Move(BOO if self._shouts(view) else PASS)
        moves = view.moves()
        self.rng.shuffle(moves)
        if view.game.phase is Phase.PLAY:
            return self._play(view, moves)
        return max(moves, key=lambda move: worth_left(view.game, view.faces, move))

    def _play(self, view: View[MonsterBoo], moves: list[Move]) -> Move:
        game = view.game

        def size(move: Move) -> int:
            return len(game.piles[move.target].cards)

        true = [move for move in moves if game.is_true(view.faces[move.cards[0]], move.target)]
        lies = [move for move in moves if move not in true]
        lie = min(lies, key=lambda move: (size(move), _usefulness(view, move)), default=None)
        if lie and (not true or self._bluffs(view, lie) or _hoards(view, true)):
            return lie
        # A true card belongs on a big pile, which punishes a shout the most.
        return min(true, key=lambda move: (_usefulness(view, move), -size(move)))

    def _bluffs(self, view: View[MonsterBoo], lie: Move) -> bool:
        game = view.game
        left = game.count(game.turn) - 1
        if left == 1 and not _usefulness(view, lie):
            return True  # a last card is always challenged, so the true one has to be that
        bluffing = OWN_BLUFFING + BLUFFING_RISE * _quiet_plays(view)
        return left > 1 and self.rng.random() < bluffing / (1 + len(game.piles[lie.target].cards))

    def _shouts(self, view: View[MonsterBoo]) -> bool:
        play = view.game.play
        assert play is not None
        if not play.left:
            return True
        lie = _chance_of_lie(view, play)
        at_stake = 1 + len(view.game.piles[play.pile].cards)
        worth = WIN_WORTH if view.game.count(view.player) <= CATCH_WORTH else CATCH_WORTH
        gain, loss = lie * worth, (1 - lie) * at_stake
        mood = RESTLESSNESS * max(0, _quiet_plays(view) - PATIENCE)
        mood += GRUDGE * _resents(view, play.seat)
        return gain > loss or self.rng.random() < SPOT_CHECKS * gain / loss + mood


def _quiet_plays(view: View[MonsterBoo]) -> int:
    """Count the plays that have gone unchallenged since the last Boo."""
    lately = takewhile(lambda event: not isinstance(event, Verdict), reversed(view.history))
    return sum(isinstance(event, Unchallenged) for event in lately)


def _resents(view: View[MonsterBoo], seat: Seat) -> bool:
    """Return whether that seat caught the bot lying, in the last Boo between the two of them."""
    verdicts = (event for event in reversed(view.history) if isinstance(event, Verdict))
    last = next((v for v in verdicts if {v.right, v.wrong} == {seat, view.seat}), None)
    return last is not None and last.right == last.shouter == seat


def _hoards(view: View[MonsterBoo], true: list[Move]) -> bool:
    """Return whether the bot's only true card is a Fairy that it wants to keep for last."""
    faces = [view.faces[card] for card in {move.cards[0] for move in true}]
    return faces == [FAIRY] and view.game.count(view.game.turn) <= HOARDING


def worth_left(game: MonsterBoo, faces: Faces, move: Move) -> int:
    """Return the worth of the hand after a gift or a new Monster, on the side then to match."""
    assert game.verdict is not None
    side, heads = game.side_after_boo, game.monsters
    if move.action == HEAD:
        heads += (faces[move.cards[0]],)
    rest = [faces[card] for card in game.hands[game.verdict.right] if card not in move.cards]
    return count_true(rest, heads, side) + (FAIRY_WORTH - 1) * rest.count(FAIRY)


def _usefulness(view: View[MonsterBoo], move: Move) -> int:
    """Return the worth of keeping the card: a Fairy most, then one that is true somewhere."""
    face = view.faces[move.cards[0]]
    return 2 if face == FAIRY else bool(view.game.true_piles(face))


def _chance_of_lie(view: View[MonsterBoo], play: Played) -> float:
    faces = list(unplaced(view).elements())
    if not any(map(play.is_true, faces)):
        return 1.0
    useless = sum(not view.game.true_piles(face) for face in faces) / len(faces)
    forced = useless ** min(HAND_SIZE, play.left + 1)
    verdicts = (event for event in view.history if isinstance(event, Verdict))
    lies = [not v.honest for v in verdicts if v.play.seat == play.seat and v.play.left]
    bluffing = (ASSUMED_BLUFFING * TRUST + sum(lies)) / (TRUST + len(lies))
    return forced + (1 - forced) * bluffing
