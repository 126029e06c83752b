"""The honest players of the simulation, and a witness to all that their clients do for them."""

from netcore.client.own_log import OwnLogs
from netcore.games.boo import MonsterBoo, Phase
from netcore.games.boo.events import Shouted
from netcore.games.needs import Manner, Move
from netcore.node.questions import Decision
from tests.support.rogues import at_last_card

SLOWEST = 0.4  # seconds that a person takes over an answer, well within any window


class CautiousBot:
    """Makes any legal move, except that in Monster Boo it rarely shouts before the last card."""

    def __init__(self, rng, friends=()):
        self.rng, self.friends = rng, friends

    def choose(self, view):
        game, moves = view.game, view.moves()
        if at_last_card(game):
            return Move("pass" if {view.seat, game.turn} <= set(self.friends) else "boo")
        if isinstance(game, MonsterBoo) and game.phase is Phase.WINDOW:
            return Move("boo" if self.rng.random() < 0.25 / len(view.prompt.seats) else "pass")
        if isinstance(game, MonsterBoo) and game.phase is Phase.PLAY:
            true = [m for m in moves if game.is_true(view.faces[m.cards[0]], m.target)]
            moves = true if true and self.rng.random() < 0.8 else moves
        return self.rng.choice(moves)


class Player:
    """A person at an honest client, with any bots that they run. Outlives the client's crashes."""

    def __init__(self, world, rng, person, patience):
        self.world, self.rng, self.person = world, rng, person
        self.patience = patience  # the time from which they give up on a table that is stuck
        self.leaving = False
        self.breaches = []
        self.given = []  # each summary that the score was given, with the records then on disk
        self._bot = CautiousBot(rng)
        self._chosen = {}  # (step, seat) -> move
        self._asked = None

    def equip(self, node):
        self._asked = self._kept = self._own_log = None
        self._own_logs = OwnLogs()
        self._first_seen = {}  # step -> when
        speech, remove = node.table.speech, node.table.play.remove
        node.local_seats._make_bot = lambda level: self

        def witnessed_speech(seat, intent, rng):
            if intent:
                self._witness(node, seat, intent)
            return speech(seat, intent, rng)

        def witnessed_removal(removals, said):
            hands, play = self._hands(node), node.table.play
            staying = said.keys() - {removal.seat for removal in removals}
            racing = play.round.prompt and play.round.prompt.manner is Manner.RACE
            shouted = racing and any(said[s].offer.action == "boo" for s in staying)
            known = len(play.history)
            remove(removals, said)
            heeded = any(isinstance(event, Shouted) for event in play.history[known:])
            if shouted and not heeded and node.table.charter.protocol > 2:
                self.breaches.append(f"a shout was dropped in {node.table.step.number}")
            self._kept = self._kept or hands

        node.table.speech, node.table.play.remove = witnessed_speech, witnessed_removal

    def choose(self, view):
        """Choose for their bots, and for the stand-in when their clock runs out."""
        move = self._bot.choose(view)
        if view.seat != self.person:
            self._chosen[self.world.nodes[self.person].table.step.number, view.seat] = move
        return move

    def leave(self, node):
        self.leaving = True
        node.leave()

    def look(self, node):
        """Look at the screen, after each thing that the client does."""
        now, table = self.world.now, node.table
        self._first_seen.setdefault(table.step.number, now)
        if self._kept and table.play.round and table.play.round.prompt:
            hands, self._kept, kept = self._hands(node), None, self._kept
            if any(not kept[seat] <= hands[seat] for seat in hands):
                self.breaches.append(f"a hand changed in a removal before {table.step.number}")
        if node.dilemma and now >= self.patience:
            node.decide(Decision.STOP)
        if (latest := self._own_logs.latest(node)) is not self._own_log:
            self._own_log = latest
            self.given.append((latest.summary, tuple(self.world.logs[self.person].records)))
        ask = None if node.over else node.local_seats.ask(now)
        if ask and (self._asked is None or self._asked[0] != ask.step or now > self._asked[1]):
            self._asked = (ask.step, now + SLOWEST)
            when = now + self.rng.uniform(0, SLOWEST)
            self.world.at(when, self.world.act, self.person, self._answer)

    def _answer(self, node):
        step = node.table.step.number
        if node.local_seats.ask(self.world.now):
            move = self._chosen[step, self.person] = self._bot.choose(
                node.table.play.view(self.person, step)
            )
            node.move(step, move)

    def _hands(self, node):
        """From protocol 2 on, each survivor's hand, with the faces that this client knows."""
        game, faces = node.table.play.game, node.table.play.dealer.known.faces
        if node.table.charter.protocol == 1 or not isinstance(game, MonsterBoo) or game.dealing:
            return {}
        return {seat: {(c, faces.get(c)) for c in game.hands[seat]} for seat in game.remaining}

    def _witness(self, node, seat, intent):
        if not self._is_allowed(node, seat, intent):
            self.breaches.append(f"{intent} was made for {seat} in {node.table.step.number}")

    def _is_allowed(self, node, seat, intent):
        """Only you, your clock or your leaving makes a choice for you, with what that implies."""
        table, move = node.table, intent.move
        game, prompt, step = table.play.game, table.play.round.prompt, table.step
        racing, terms = prompt.manner is Manner.RACE, table.charter.terms
        waited = self.world.now - self._first_seen.get(step.number, self.world.now)
        if self._chosen.get((step.number, seat)) == move or self.leaving:
            return True
        if racing and move.action != "pass":
            return False
        if waited >= (terms.window if racing else terms.turn_clock) - 1e-6:
            return True
        shouted = racing and any(choice.offer.action != "pass" for choice in table.heard.values())
        return shouted and not at_last_card(game)
