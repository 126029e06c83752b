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
PAIR = 2  # keys with one label, such as two arrows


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
    """Return the keys that fit in the bar, and the actions that are left for "More".

    Neighbours with the same label share an entry. Entries give way from the right, except that
    the way out (the last) stays longest, then the main thing to do (the first), and then help.
    """
    offered = [a for a in actions if not a.refusal and a.placement is not Placement.BODY]
    keyed = (a for a in offered if a.placement is Placement.MAIN and a.keys)
    groups = [list(alike) for _label, alike in groupby(keyed, lambda action: action.label)]
    entries = [_hints(group) for group in groups]
    # A row of keys, such as those of the piles, stands for things that can be touched anyway.
    elsewhere = {action.id for group in groups if len(group) > PAIR for action in group}
    while True:
        hints = [hint for entry in entries for hint in entry]
        in_sight = elsewhere.union(hint.key for hint in hints)
        if more := [action for action in offered if action.id not in in_sight]:
            hints.insert(max(len(hints) - 1, 0), KeyHint(key_name(more_key()), _("more"), MORE))
        if not entries or sum(map(_cells, hints)) <= columns:
            return hints, more
        del entries[-3 if len(entries) > 3 else -min(len(entries), 2)]


def _hints(alike: Sequence[Action]) -> list[KeyHint]:
    """Give each action its key, and the last of them their label."""
    keys = [KeyHint(key_name(action.keys[0]), "", action.id) for action in alike]
    if len(keys) > PAIR and all(key.shown.isdigit() for key in keys):
        keys = [KeyHint(f"{keys[0].shown}-{keys[-1].shown}", "")]
    return [*keys[:-1], keys[-1]._replace(does=alike[0].label)]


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
