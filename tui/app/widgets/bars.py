"""The bar at the top of a screen, with its title, and the one at the bottom, with its keys."""

from collections.abc import Sequence
from itertools import groupby

from textual.geometry import Region

from tui.drawing.canvas import Canvas, KeyHint, Run, fit, width
from tui.drawing.tones import run_of
from tui.language import _
from tui.present.data import Action, Placement, Presentation
from tui.present.keys import key_name, more_key

MORE = "[more]"  # stands for an action's id in a click, and is none
ALWAYS_SHOWN = 2  # the last actions in the bar, which are help and the way out


def draw_title(canvas: Canvas, shown: Presentation) -> None:
    """Draw the title and the status. If both cannot fit, the status loses its last parts."""
    canvas.fill(canvas.region, "on panel")
    columns = canvas.region.width - 2
    parts = [(f"   {text}", f"{ink} on panel") for text, ink in map(run_of, shown.status)]
    while parts and width(parts) + (width(shown.title) if len(parts) > 1 else 0) > columns:
        parts.pop()
    canvas.write(1, 0, fit(shown.title, columns - width(parts)), "bold accent on panel")
    canvas.write(1 + columns - width(parts), 0, parts)


def in_the_bar(actions: Sequence[Action], columns: int) -> tuple[list[KeyHint], list[Action]]:
    """Return the keys that fit in the bar, and the actions that are left for "More"."""
    offered = [action for action in actions if not action.refusal]
    main = [a for a in offered if a.placement is Placement.MAIN and a.keys]
    while True:
        more = [a for a in offered if a.placement is not Placement.BODY and a not in main]
        hints = _hints(main)
        if more:
            hints.insert(max(len(hints) - 1, 0), KeyHint(key_name(more_key()), _("more"), MORE))
        if not main or sum(width(hint.shown + hint.does) + 3 for hint in hints) <= columns:
            return hints, more
        del main[max(len(main) - ALWAYS_SHOWN - 1, 0)]


def _hints(actions: Sequence[Action]) -> list[KeyHint]:
    """Give each action its key and label. Neighbours with the same label share an entry."""
    return [_hint(list(alike)) for _label, alike in groupby(actions, lambda each: each.label)]


def _hint(alike: Sequence[Action]) -> KeyHint:
    """Of a pair, such as back and forward, a click does the second. Of more it does none."""
    names = [key_name(action.keys[0]) for action in alike]
    if len(names) <= 2:
        return KeyHint(" ".join(names), alike[-1].label, alike[-1].id)
    is_range = all(map(str.isdigit, names))
    return KeyHint(f"{names[0]}-{names[-1]}" if is_range else " ".join(names), alike[-1].label)


def draw_keys(canvas: Canvas, hints: Sequence[KeyHint]) -> None:
    canvas.fill(canvas.region, "on panel")
    x = 1
    for hint in hints:
        runs: list[Run] = [(hint.shown, "bold accent on panel"), (f" {hint.does}", "on panel")]
        end = canvas.write(x, 0, runs)
        canvas.clickable(Region(x, 0, end - x, 1), hint.key)
        x = end + 2
