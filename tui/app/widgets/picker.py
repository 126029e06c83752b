"""A list to pick from."""

from collections.abc import Mapping

from rich.style import Style
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option


class Picker(OptionList):
    """A list of options, whose cursor shows even without colour.

    The cursor is in reverse video, which OptionList's styles cannot give.
    """

    _listing: object = None  # as last shown

    @property
    def chosen(self) -> str | None:
        """The id of the option at the cursor."""
        return self.highlighted_option.id if self.highlighted_option else None

    def show(self, prompts: Mapping[str, Content], cursor: str | None = None) -> None:
        """List these options, by id. The cursor stays on its option, or else goes to the first."""
        cursor = cursor or self.chosen or ""
        # Content is equal by its text alone, and a name's colour can change.
        wanted = [(id, prompt, prompt.spans) for id, prompt in prompts.items()]
        if wanted != self._listing:
            self._listing = wanted
            self.set_options(Option(prompt, id) for id, prompt in prompts.items())
        self.highlighted = list(prompts).index(cursor) if cursor in prompts else 0

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        options = (segment.style.meta.get("option", -1) for segment in strip if segment.style)
        at_cursor = self.has_focus and next(options, -1) == self.highlighted
        return strip.apply_style(Style(reverse=True)) if at_cursor else strip

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Refuse to page with no room, or before the first layout: OptionList would raise."""
        return bool(self.scrollable_content_region) or action not in ("page_up", "page_down")
