"""A list to pick from."""

from rich.style import Style
from textual.strip import Strip
from textual.widgets import OptionList


class Picker(OptionList):
    """A list of options, whose cursor shows even without colour.

    The cursor is in reverse video, which OptionList's styles cannot give.
    """

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        options = (segment.style.meta.get("option", -1) for segment in strip if segment.style)
        at_cursor = self.has_focus and next(options, -1) == self.highlighted
        return strip.apply_style(Style(reverse=True)) if at_cursor else strip

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Refuse to page with no room, or before the first layout: OptionList would raise."""
        return bool(self.scrollable_content_region) or action not in ("page_up", "page_down")
