"""Monster Boo in line mode: a play is a card and then a pile, and a shout is one letter."""

from dataclasses import replace
from functools import partial

from netcore.games.base import View, Voice
from netcore.games.boo import MonsterBoo, Phase, count, moves
from netcore.games.boo.cards import FAIRY, NAMES
from netcore.games.needs import Card
from netcore.games.wording import counted, listed
from tui.games.boo.reactions import BooReactions
from tui.games.prompts import MoveOrPrompt, Prompt, Prompts, Reply, labelled

SHOUTS = ("b", "boo", "boo!")  # these answer a Boo window and nothing else


class BooPrompts(Prompts[MonsterBoo]):
    """The questions that line mode asks in Monster Boo."""

    tip = "In a Boo window, b shouts and Enter alone passes."
    reactions = BooReactions()

    def describes(self, topic: str) -> bool:
        return topic == moves.PLAY

    def objection(self, answer: str) -> str | None:
        return "There is nothing to shout Boo at just now." if answer in SHOUTS else None

    def count(self, view: View[MonsterBoo], voice: Voice) -> list[str]:
        bound = "at most " * (view.game.decks > 1)
        kinds = (
            f"{row.kind}: of {bound}{row.exist}, {row.seen} seen, {row.held} held and "
            f"{row.claimed} claimed on the piles.{' That is too many.' * row.is_too_many}"
            for row in count.rows(view, view.game.side_after_boo)
            if row.seen or row.held or row.claimed
        )
        players = (
            f"{voice.names[seat]} was caught lying in {caught} of {counted(challenged, 'Boo')}."
            for seat, caught, challenged in count.records(view)
            if challenged
        )
        aside = count.set_aside(view)
        unseen = [f"Set aside, unseen: {counted(aside, 'card')}."] if aside else []
        return [*kinds, *unseen, *players] or ["There is nothing to count yet."]

    def for_move(self, view: View[MonsterBoo], voice: Voice) -> Prompt[MoveOrPrompt]:
        if view.game.phase is Phase.PLAY:
            return _which_card(view, voice)
        prompt = super().for_move(view, voice)
        if view.game.phase is Phase.WINDOW and (play := view.game.play):  # its claim was just said
            passing, shout = prompt.choices
            stake = counted(len(view.game.piles[play.pile].cards), "card")
            return Prompt(f"{stake} at stake. Shout Boo?", (passing, replace(shout, words=SHOUTS)))
        return prompt


def _which_card(view: View[MonsterBoo], voice: Voice) -> Prompt[MoveOrPrompt]:
    game, plays = view.game, view.moves()

    def which_pile(card: Card) -> Prompt[MoveOrPrompt]:
        piles = labelled(game, (move for move in plays if card in move.cards), voice)
        return Prompt("On which pile? Type 0 for another card.", piles)

    def label(card: Card) -> str:
        face = voice.faces[card]
        piles = (pile for at, pile in enumerate(game.piles) if game.is_true(face, at))
        heads = [f"the {NAMES[pile.monster]}" for pile in piles if pile.monster is not None]
        if face == FAIRY:
            return f"{NAMES[face]}: true anywhere"
        return f"{NAMES[face]}: {f'true on {listed(heads)}' if heads else 'a bluff anywhere'}"

    cards = sorted({label(move.cards[0]): move.cards[0] for move in plays}.items())
    choices = tuple(Reply(text, partial(which_pile, card)) for text, card in cards)
    return Prompt(game.question(voice), choices)
