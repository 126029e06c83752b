"""The duel in line mode."""

from netcore.games.base import View, Voice
from netcore.games.terrible import Kind, Phase, TerribleMonster, moves
from netcore.games.terrible.tracker import Location, places
from netcore.games.wording import listed
from tui.games.prompts import MoveOrPrompt, Prompt, Prompts
from tui.games.terrible.reactions import DuelReactions


class DuelPrompts(Prompts[TerribleMonster]):
    """The questions that line mode asks in Terrible Monster."""

    reactions = DuelReactions()

    def describes(self, topic: str) -> bool:
        return topic == moves.PLAY

    def count(self, view: View[TerribleMonster], voice: Voice) -> list[str]:
        known, lines = places(view), []
        for place in (*Location, None):
            if kinds := [kind.printed for kind in Kind if known.get(kind) is place]:
                lines.append(f"{(place or 'unknown').capitalize()}: {listed(kinds)}.")
        return lines

    def for_move(self, view: View[TerribleMonster], voice: Voice) -> Prompt[MoveOrPrompt]:
        prompt, card = super().for_move(view, voice), view.game.casting
        if view.game.phase is Phase.COUNTER and card:  # a board would show the card's text
            return Prompt(f"{prompt.question} It reads: {card.kind.text}", prompt.choices)
        return prompt
