"""The checks that every screen is put through find each fault that is planted for them."""

import pytest

from tests.support.phones.page_checks import axe_faults, layout_faults

PAGE = """<!doctype html><html lang="en"><title>A test</title>
<style>button {{ min-width: 44px; min-height: 44px }}</style><main>{}</main>"""
SOUND = """<button>One</button><button>Two</button>
<p style="height: 30px; overflow-y: auto" tabindex="0">a<br>b<br>c<br>d</p>
<p style="width: 1px; height: 1px; overflow: hidden">For a screen reader</p>"""


@pytest.fixture(scope="module")
def page(network_and_browser):
    with network_and_browser[1].new_context(viewport={"width": 360, "height": 640}) as context:
        yield context.new_page()


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('<hr style="width: 400px">', "scrolls sideways"),
        ('<p style="width: 30px; overflow: hidden">Bartholomew</p>', "is cut off"),
        ('<p style="height: 30px; overflow: hidden">a<br>b<br>c</p>', "is cut off"),
        ('<button style="position: fixed; top: 620px"></button>', "is cut off"),
        ('<button style="min-height: 40px">One</button>', "x40"),
        ('<button>One</button><button style="margin-left: -9px">Two</button>', "overlaps"),
    ],
)
def test_a_fault_of_layout_is_found(page, body, fault):
    page.set_content(PAGE.format(body))
    (found,) = layout_faults(page)
    assert fault in found


def test_axe_passes_a_sound_page_and_not_a_pale_one(page):
    page.set_content(PAGE.format(SOUND))
    assert layout_faults(page) + axe_faults(page) == []
    page.set_content(PAGE.format('<p style="color: #bbb">Pale</p>'))
    (found,) = axe_faults(page)
    assert found.startswith("color-contrast")
