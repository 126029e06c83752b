"""The walks' checks can fail: each kind of fault is put on a screen, and is found."""

import pytest
from textual.content import Content
from textual.widgets import OptionList, Static

from tests.tui.walks.checks import check_text, visit
from tui.app.application import MonsterBooApp
from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import fit
from tui.language import _
from tui.present.data import Presentation
from tui.present.presenter import Presenter
from tui.present.question import confirmation

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("made_up_language")]


class Titled(Presenter):
    def build(self, actions):
        actions.add("ask", _("ask"), lambda: confirmation(_("Sure?"), long(), lambda: None), "a")
        return Presentation(title=_("Title"))


def long():
    return _("A sentence that is so long that it needs a second line to be read to its end.")


def drawn(draw):
    return Picture(draw, id="board")


def styled(widget, **styles):
    for name, value in styles.items():
        setattr(widget.styles, name, value)
    return widget


def showing(home, make):
    class Shown(PresenterScreen):
        def body(self):
            yield make()

    return MonsterBooApp(home, lambda app: app.push_screen_wait(Shown(Titled()))).run_test()


FAULTS = {
    "unmarked on a canvas": lambda: drawn(lambda canvas: canvas.write(0, 0, "Hello")),
    "unmarked in a widget": lambda: Static("Hello"),
    "off the right edge": lambda: drawn(lambda canvas: canvas.write(0, 0, long())),
    "below the last row": lambda: drawn(lambda canvas: canvas.write(0, 99, _("Hello"))),
    "shortened": lambda: drawn(lambda canvas: canvas.write(0, 0, fit(long(), 20))),
    "drawn over": lambda: drawn(lambda c: (c.write(0, 0, _("Hello")), c.write(4, 0, "    "))),
    "a widget too low": lambda: styled(Static(Content(long())), height=1),
    "a widget off the screen": lambda: styled(Static(Content(_("Hello"))), margin=(40, 0)),
    "an option too wide": lambda: styled(OptionList(Content(long())), text_wrap="nowrap"),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_fault_on_a_screen_is_found(home, fault):
    async with showing(home, FAULTS[fault]) as pilot:
        with pytest.raises(AssertionError, match=r"in no message|do not fit|is cut off"):
            await visit(pilot, "Title")


async def test_a_sound_screen_and_its_dialog_pass(home):
    def draw(canvas):
        canvas.paragraph(canvas.region, long())
        canvas.write(0, 5, fit("Bartholomew", 6))

    async with showing(home, lambda: drawn(draw)) as pilot:
        await visit(pilot, "Title", ["Bartholomew"])
        await pilot.press("a")
        await visit(pilot, "Sure?")


def test_output_is_checked_too():
    check_text(f"{long()} Ada")
    for wrong in (f"{long()} Hello", long()[:-1], "Ada"):
        with pytest.raises(AssertionError):
            check_text(wrong)
