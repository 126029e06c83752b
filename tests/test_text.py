import pytest
from hypothesis import given
from hypothesis import strategies as st

from netcore.errors import Malformed
from netcore.text import CHAT, NAME, tell_apart
from tui.drawing.canvas import Canvas
from tui.plain.console import _printable


@given(st.text(st.characters(), max_size=300), st.sampled_from([NAME, CHAT]))
def test_what_we_clean_others_accept(text, rule):
    cleaned = rule.clean(text)
    assert not cleaned or rule.read(cleaned) == cleaned


@pytest.mark.parametrize("name", ["Zoë", "山田", "[/", "[@click=quit]x", "O'Neil", "Аня"])
def test_a_name_is_kept_as_text(name):
    assert NAME.read(NAME.clean(name)) == name


@pytest.mark.parametrize(
    "name",
    ["\x1b[2J", "a\nb", "a\u202eb", "a\u2066b", "a\x9bb", "", "  ", "x" * 17, "山" * 9, b"x"],
)
def test_a_name_that_could_harm_a_terminal_is_refused(name):
    with pytest.raises(Malformed):
        NAME.read(name)


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (["Ada", "Ben"], ("Ada", "Ben")),
        (["Ada", "Ben", "ada "], ("Ada #1", "Ben", "ada  #3")),
        (["Ada", "Ada", "Ada #1"], ("Ada #1", "Ada #2", "Ada #1 #3")),
        (["You", "Ben"], ("You #1", "Ben")),
        (["Ada", "A\u200bda"], ("Ada #1", "A\u200bda #2")),
        (["Ada", "Ada\ufe0f"], ("Ada #1", "Ada\ufe0f #2")),
        (["You\u3164", "Ben"], ("You\u3164 #1", "Ben")),
        (["Zoë", "Zoe\u034f\u0308"], ("Zoë #1", "Zoe\u034f\u0308 #2")),
        (["Zoë", "Zoe"], ("Zoë", "Zoe")),
    ],
)
def test_players_with_one_name_are_told_apart(names, told):
    assert tell_apart(names) == told


SPELLED = {
    "Persian": "علی\u200cرضا",
    "Sinhala": "ශ්\u200dරී",
    "Malayalam": "രാമന്\u200d",
    "Kannada": "ರಾಜ್\u200c",
    "Mongolian": "ᠰᠠᠷ\u180eᠠ",
    "Japanese": "葛\U000e0100城",
    "Burmese": "ကျော်",
}
EMOJI = (
    "👩\u200d🚀",
    "🏳\ufe0f\u200d🌈",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
)


@pytest.mark.parametrize("name", [*SPELLED.values(), *EMOJI], ids=ascii)
def test_an_invisible_character_that_a_name_needs_is_kept(name):
    assert NAME.read(NAME.clean(name)) == _printable(name) == name
    bare = "".join(c for c in name if c.isprintable() and c < "\U000e0000")
    assert bare == name or tell_apart([name, bare]) == (f"{name} #1", f"{bare} #2")


@pytest.mark.parametrize("name", SPELLED.values(), ids=SPELLED)
def test_it_is_drawn_too(name):
    canvas = Canvas(20, 1)
    canvas.write(0, 0, name)
    assert str(canvas) == name


@pytest.mark.parametrize(
    "typed", ["A\u200cda", "A\u200dda", "\u200dAda\u200c", "A\u00adda", "Ada\U000e0067\U000e007f"]
)
def test_one_that_it_does_not_need_is_dropped(typed):
    assert NAME.clean(typed) == "Ada"


@given(st.text("aر්👩\u200c\u200d\u200b\u180eᠠ\u202f \n", max_size=12))
def test_cleaning_twice_changes_nothing(text):
    assert NAME.clean(cleaned := NAME.clean(text)) == cleaned


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Ada", "\u0410da"),
        ("Ben", "\u0412\u0435n"),
        ("Zoë", "\u0396\u03bfë"),
        ("Ian", "lan"),
        ("Sam", "Sarn"),
        ("Вера", "вера"),
    ],
)
def test_names_in_twin_letters_are_told_apart(name, twin):
    assert tell_apart([name, twin, "Cy", "山田"]) == (f"{name} #1", f"{twin} #2", "Cy", "山田")
