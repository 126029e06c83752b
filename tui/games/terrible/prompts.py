"""The duel in line mode."""

from netcore.games.base import View, Voice
from netcore.games.terrible import Phase, TerribleMonster, moves
from tui.games.prompts import Prompt, Prompts, Step


class DuelPrompts(Prompts[TerribleMonster]):
    def describes(self, topic: str) -> bool:
        return topic == moves.PLAY

    def for_move(self, view: View[TerribleMonster], voice: Voice) -> Prompt[Step]:
        prompt, card = super().for_move(view, voice), view.game.casting
        if view.game.phase is Phase.COUNTER and card:  # which a board would show
            return Prompt(f"{prompt.question} It reads: {card.kind.text}", prompt.choices)
        return prompt
