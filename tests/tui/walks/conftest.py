import pytest

from tests.tui.app.conftest import (  # noqa: F401
    evening,
    home,
    remembered_arithmetic,
    remembered_styles,
)
from tui import locales


@pytest.fixture(params=["longer", "narrow", "German"])
def board_size(request):
    """A window's size, with its language: made up at 80x24, or English or German at 46x22."""
    if request.param == "longer":
        request.getfixturevalue("made_up_language")
        return 80, 24
    if request.param == "German":
        locales.choose("de")
    return 46, 22
