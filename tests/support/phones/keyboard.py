"""Two ways to use the page with no pointer at all."""

from tests.support.phones.phone import Phone

MOST_TABS = 60

_HAS_FOCUS = "(selector) => document.activeElement.matches(selector)"
_KEYS = {"enter": "Enter", "space": "Space"}


class ByTabs(Phone):
    """Tab until a button has the focus, and then Enter."""

    def try_action(self, action):
        if is_there := self.tab_to(f'[data-action="{action}"]'):
            self.page.keyboard.press("Enter")
        return is_there

    def tab_to(self, selector):
        for _ in range(MOST_TABS):
            if self.evaluate(_HAS_FOCUS, selector):
                return True
            self.page.keyboard.press("Tab")
        return False

    def type_name(self, name):
        assert self.tab_to("input:not([type=radio])")
        self.page.keyboard.type(name)


class ByShortcuts(ByTabs):
    """Each action's own key, as in the terminal. One that has none takes Tab."""

    def try_action(self, action):
        keys = next((each["keys"] for each in self.shown["actions"] if each["id"] == action), ())
        if not keys or self.evaluate(_HAS_FOCUS, "button, input"):
            return super().try_action(action)
        self.page.keyboard.press(_KEYS.get(keys[0], keys[0]))
        return True
