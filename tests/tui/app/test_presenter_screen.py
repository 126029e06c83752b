"""The base screen and its dialogs, on presenters that are made for the purpose."""

import pytest

from netcore.errors import Problem
from tests.tui.app.driver import click, see, text, until
from tui.app.application import MonsterBooApp
from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.bars import in_the_bar
from tui.app.widgets.picture import Picture
from tui.present.data import Action, Line, Placement, Presentation
from tui.present.form import Field, FormPresenter
from tui.present.presenter import Presenter
from tui.present.question import confirmation
from tui.present.text import TextPresenter, TextShown

pytestmark = pytest.mark.virtual_time


class Order(FormPresenter):
    def __init__(self, done):
        super().__init__("Order", "Send")
        self.done = done

    def fields(self):
        yield Field("size", "Size", "s", "How much.", (("s", "small"), ("l", "large")))
        if self.entered.get("size") == "l":
            yield Field("lid", "Lid", "y", choices=(("y", "with"), ("n", "without")))
        yield Field("wish", "Wish", "", more=True)

    def submitted(self, values):
        if values["wish"] == "x":
            raise Problem("No [b]x[/b].")
        self.done.append(dict(values))


class Shop(Presenter):
    def __init__(self):
        self.done, self.step = [], ""

    def build(self, actions):
        page = TextShown(title="About", lines=(Line("A {shop}"),), keys=(("O", "Orders."),))
        sure = confirmation("Sure?", "", lambda: self.done.append("paid"))
        actions.add("order", "order something nice", lambda: Order(self.done), "o")
        actions.add("pay", "pay for all of it", lambda: sure, "p")
        actions.add("steal", "steal", lambda: self.done.append("stolen"), "s", refusal="Never.")
        actions.add("about", "about", lambda: TextPresenter(page), "a", placement=Placement.MORE)
        actions.add("help", "help", lambda: None, "question_mark")
        actions.add("leave", "leave", lambda: None, "q")
        return Presentation(title="Shop", step=self.step)


class ShopScreen(PresenterScreen):
    def body(self):
        yield Picture(lambda canvas: None, id="board")


@pytest.fixture
def shop():
    return Shop()


def open_shop(home, shop, size=(80, 24)):
    app = MonsterBooApp(home, lambda app: app.push_screen_wait(ShopScreen(shop)))
    return app.run_test(size=size, notifications=True)


async def test_a_refused_action_is_not_in_the_bar_and_its_key_says_why(home, shop):
    async with open_shop(home, shop) as pilot:
        await see(pilot, "P pay for all of it")
        assert "steal" not in text(pilot.app)
        await pilot.press("s")
        await see(pilot, "Never.")
    assert not shop.done


async def test_what_the_bar_has_no_room_for_is_under_more(home, shop):
    async with open_shop(home, shop, (46, 22)) as pilot:
        await see(pilot, "Q leave")
        assert "pay" not in text(pilot.app)
        await click(pilot, "M more")
        await click(pilot, "pay for all of it")
        await see(pilot, "Sure?")
        await pilot.press("y", "m", "a")
        await see(pilot, "A {shop}")
        await see(pilot, "O  Orders.")
    assert shop.done == ["paid"]


async def test_a_page_over_an_open_line_of_chat_takes_escape_and_no_letter(home, shop):
    async with open_shop(home, shop) as pilot:
        await see(pilot, "Shop")
        await pilot.press("a")
        await see(pilot, "A {shop}")
        pilot.app.draft = "hello"
        await pilot.press("q")
        assert "A {shop}" in text(pilot.app)
        await pilot.press("escape")
        await see(pilot, "pay for all of it")


async def test_a_form_gains_rows_by_a_choice_and_under_more(home, shop):
    async with open_shop(home, shop) as pilot:
        await see(pilot, "Shop")
        await pilot.press("o")
        await see(pilot, "How much.")
        assert "Lid" not in text(pilot.app) and "Wish" not in text(pilot.app)
        await pilot.press("right")
        await see(pilot, "Lid")
        await click(pilot, "More…")
        await see(pilot, "Wish")
        await pilot.press("x", "enter")
        await see(pilot, "No [b]x[/b].")
        await pilot.press("y", "enter")
    assert shop.done == [{"size": "l", "lid": "y", "wish": "xy"}]


async def test_a_choice_under_more_is_for_the_step_on_which_that_was_opened(home, shop):
    async with open_shop(home, shop, (46, 22)) as pilot:
        await click(pilot, "M more")
        await see(pilot, "pay for all of it")
        shop.step = "the next customer"
        pilot.app.screen_stack[-2].update()
        await pilot.press("p")
        await see(pilot, "Too late")
        assert "Sure?" not in text(pilot.app)


async def test_a_tap_outside_a_question_closes_it_and_one_inside_does_not(home, shop):
    async with open_shop(home, shop) as pilot:
        await click(pilot, "P pay")
        await click(pilot, "Sure?")
        assert "Sure?" in text(pilot.app)
        await pilot.click(offset=(0, 0))
        await until(lambda: isinstance(pilot.app.screen, ShopScreen))
    assert not shop.done


async def test_two_fast_keys_open_one_screen_and_close_one(home, shop):
    async with open_shop(home, shop) as pilot:
        await see(pilot, "Shop")
        screen, depth = pilot.app.screen, len(pilot.app.screen_stack)
        screen.press("a", 0), screen.press("p", 0), screen.press("m", 0)
        await see(pilot, "A {shop}")
        assert len(pilot.app.screen_stack) == depth + 1
        page = pilot.app.screen
        page.press("escape", 0), page.dismiss()
        await see(pilot, "pay for all of it")
        assert pilot.app.screen is screen


@pytest.mark.parametrize(
    ("columns", "bar", "more"),
    [
        (57, "1-3 card A S D pile H hint ? help Q leave", ""),
        (44, "1-3 card ? help M more Q leave", "h"),
        (30, "1-3 card M more Q leave", "h ?"),
    ],
)
def test_a_bar_gives_up_whole_entries_and_its_main_one_last(columns, bar, more):
    labels = {"123": "card", "asd": "pile", "h": "hint", "?": "help", "q": "leave"}
    actions = [Action(key, label, (key,)) for keys, label in labels.items() for key in keys]
    hints, rest = in_the_bar(actions, columns)
    assert " ".join(f"{hint.shown} {hint.does}".strip() for hint in hints) == bar
    assert [action.id for action in rest] == more.split()
