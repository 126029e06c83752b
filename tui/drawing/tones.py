"""The ink of each tone."""

from tui.present.data import Line, Tone

TONE_INKS = {
    Tone.PLAIN: "text",
    Tone.QUIET: "muted",
    Tone.STRONG: "bold text",
    Tone.NOTABLE: "bold accent",
    Tone.GOOD: "good",
    Tone.BAD: "bad",
    Tone.CHAT: "magic",
}


def run_of(line: Line) -> tuple[str, str]:
    """Return a line as text and ink, with its speaker's name in front."""
    return f"{line.speaker}: {line.text}" if line.speaker else line.text, TONE_INKS[line.tone]
