"""A past game in sentences, for someone who reads it and does not watch."""

from netcore.formats.replay import Replay
from tui.language import say
from tui.present.reader import names_for_the_reader


def transcript(replay: Replay) -> list[str]:
    """Tell everything that happened, with every face that the log reveals."""
    if not replay.moments:
        return []
    view = replay.view(-1, open_cards=True)
    voice = view.voice(names_for_the_reader(replay.names))
    return [say(told) for event in view.history if (told := event.tell(voice))]
