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
        if not main or sum(map(_cells, hints)) <= columns:
            return hints, more
        del main[max(len(main) - ALWAYS_SHOWN - 1, 0)]


def _hints(actions: Sequence[Action]) -> list[KeyHint]:
    """Give each action its key and label. Neighbours with the same label share it."""
    hints: list[KeyHint] = []
    for label, alike in groupby(actions, lambda each: each.label):
        keys = [KeyHint(key_name(action.keys[0]), "", action.id) for action in alike]
        if len(keys) > 2 and all(key.shown.isdigit() for key in keys):
            keys = [KeyHint(f"{keys[0].shown}-{keys[-1].shown}", "")]
        hints += [*keys[:-1], keys[-1]._replace(does=label)]
    return hints


def _cells(hint: KeyHint) -> int:
    """Return the room that an entry takes, with the gap after it."""
    return width(hint.shown + hint.does) + (3 if hint.does else 1)


def draw_keys(canvas: Canvas, hints: Sequence[KeyHint]) -> None:
    canvas.fill(canvas.region, "on panel")
    x = 1
    for hint in hints:
        runs: list[Run] = [(hint.shown, "bold accent on panel"), (f" {hint.does}", "on panel")]
        end = canvas.write(x, 0, runs)
        canvas.clickable(Region(x, 0, end - x, 1), hint.key)
        x += _cells(hint)
