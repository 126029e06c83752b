"""A list to pick from."""

from rich.style import Style
from textual.strip import Strip
from textual.widgets import OptionList


class Picker(OptionList):
    """A list of one-line options, whose cursor shows even without colour.

    The cursor is in reverse video, which OptionList's styles cannot give.
    """

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        at_cursor = self.has_focus and y + self.scroll_offset.y == self.highlighted
        return strip.apply_style(Style(reverse=True)) if at_cursor else strip

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Refuse to page with no room, or before the first layout: OptionList would raise."""
        return bool(self.scrollable_content_region) or action not in ("page_up", "page_down")
