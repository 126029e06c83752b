"""A hint in words."""

from collections.abc import Sequence

from netcore.analysis.review.judge import Advice
from netcore.games.base import Game, View
from tui.games.catalog import presenter_for
from tui.language import sentences


def hint_in_words(advice: Advice, view: View[Game], names: Sequence[str]) -> str:
    """Name the advised move, and give the reason for it if its game has one."""
    words, voice = presenter_for(type(view.game)), view.voice(names)
    if reason := words.reason(view, voice, advice, None):
        return sentences(words.as_a_sentence(view.game, advice.move, voice), reason)
    return words.short_label(view.game, advice.move, voice)
