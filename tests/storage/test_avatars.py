"""The monster and colour that each player goes by."""

from netcore import avatars
from netcore.avatars import KINDS, Avatar, Avatars
from netcore.platform.home import Home
from netcore.storage import game_notes, lines


def test_nobody_shares_a_shape_or_a_colour_until_they_run_out():
    chosen = avatars.by_name(["Ada"] * KINDS)
    assert len({each.shape for each in chosen}) == len({each.colour for each in chosen}) == KINDS


def test_a_newcomer_takes_nobodys_avatar():
    taken = Avatars()
    first = taken.avatar(1, "Ada")
    assert taken.avatar(2, "Ada") != first == taken.avatar(1, "Ada")
    assert first == avatars.by_name(["Ada", "Ben"])[0]


def test_a_game_is_recalled_as_it_was_played_or_else_by_its_names(tmp_path):
    home, names, chosen = Home(tmp_path), ("Ada", "Ben"), (Avatar(1, 2), Avatar(3, 4))
    game_notes.note_avatars(home, "played", chosen)
    lines.add(home, game_notes.AVATARS_FILE, "damaged", [[1, "x"], 7])
    lines.add(home, game_notes.AVATARS_FILE, "too few", [[1, 2]])
    assert game_notes.avatars_of(home, "played", names) == chosen != avatars.by_name(names)
    for game in ("damaged", "too few", "elsewhere"):
        assert game_notes.avatars_of(home, game, names) == avatars.by_name(names)
