"""Settings that may ask for privacy, and cannot be read, keep a player off the network."""

import pytest

from tests.tui.plain.in_process import InProcess

HOST, JOIN, SAVED_ROOM = 2, 3, 9


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('listen = "127.0.0.1:0"\ntheme = dark\n', "line 2"),
        ("listen = 7373\n", "listen is ignored. Give an address"),
    ],
    ids=["not TOML", "a wrong listen"],
)
def test_only_bots_can_be_played_until_the_file_is_mended(tmp_path, content, cause):
    path = tmp_path / "Bob" / "settings.toml"

    def assert_refused(player):
        refusal = player.expect(r".*you can play only against bots")[0]
        assert str(path) in refusal and cause in refusal
        assert programs.listeners.keys() == ports_of_ada and "Bob" not in ada.text
        assert path.read_text() == content

    with InProcess(tmp_path) as programs:
        earlier = programs.monsterboo("Bob", "host --room Friday")
        earlier.type("leave")
        assert earlier.finish() == 0
        ada, invite = programs.host("", terminal=True)
        ports_of_ada = set(programs.listeners)

        programs.settings = content
        for command in ("host", "room", f"join {invite}", f"join {invite} --listen 127.0.0.1:0"):
            refused = programs.monsterboo("Bob", command)
            assert refused.finish() == 1
            assert_refused(refused)

        menu = programs.monsterboo("Bob", "")
        for entry in (HOST, JOIN, SAVED_ROOM):
            menu.expect("What would you like")
            menu.type(entry)
            assert_refused(menu)
        menu.type(1, 2, 1)
        menu.expect("Rock, paper or scissors")
        assert programs.listeners.keys() == ports_of_ada
        menu.type("leave")
        menu.expect("What would you like")
        assert path.read_text() == content

        path.write_text('name = "Bob"\nlisten = "127.0.0.1:0"\n')
        for answers, sign in [
            ((SAVED_ROOM, 1), "in the room: Friday"),
            ((HOST, 1), r"@127\.0\.0\.1:\d+"),
            ((JOIN, invite), "in the room: Ada's room"),
        ]:
            menu.type(*answers)
            menu.expect(sign)
            assert programs.listeners.keys() > ports_of_ada
            menu.type("leave")
            menu.expect("What would you like")
