"""The monster and colour that each player goes by."""

from netcore import avatars
from netcore.avatars import KINDS, Avatar, Avatars
from netcore.platform.home import Home
from netcore.storage import lines


def test_nobody_shares_a_shape_or_a_colour_until_they_run_out():
    worn = avatars.by_name(["Ada"] * KINDS)
    assert len({each.shape for each in worn}) == len({each.colour for each in worn}) == KINDS


def test_a_newcomer_takes_nobodys_avatar():
    wardrobe = Avatars()
    first = wardrobe.avatar(1, "Ada")
    assert wardrobe.avatar(2, "Ada") != first == wardrobe.avatar(1, "Ada")
    assert first == avatars.by_name(["Ada", "Ben"])[0]


def test_a_game_is_recalled_as_it_was_played_or_else_by_its_names(tmp_path):
    home, names, worn = Home(tmp_path), ("Ada", "Ben"), (Avatar(1, 2), Avatar(3, 4))
    avatars.note(home, "played", worn)
    lines.add(home, avatars.FILE, "damaged", [[1, "x"], 7])
    lines.add(home, avatars.FILE, "too few", [[1, 2]])
    assert avatars.recall(home, "played", names) == worn != avatars.by_name(names)
    for game in ("damaged", "too few", "elsewhere"):
        assert avatars.recall(home, game, names) == avatars.by_name(names)
