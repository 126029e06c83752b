import pytest
from hypothesis import given
from hypothesis import strategies as st

from netcore.errors import Malformed
from netcore.text import CHAT, NAME, tell_apart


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
