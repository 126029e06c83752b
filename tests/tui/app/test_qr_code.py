"""A real decoder reads the web door's link from a picture of the real program's terminal."""

import re
from time import monotonic

from tests.tui.app.camera import DARK_TERMINAL, LIGHT_TERMINAL, cells_of, scan
from tests.tui.app.terminal import PATIENCE, RICH, Terminal
from tests.tui.plain.program import ROOT, SHORTCUTS

LONGEST_IPV6 = "2001:0db8:aaaa:bbbb:cccc:dddd:eeee:ffff"
WORDS = r"#[a-z]+(-[a-z]+){3}"


def hosting(home, theme, *flags, **environment):
    (home / "settings.toml").write_text(f'theme = "{theme}"\n')
    arguments = ["host", "--web", "0", "--name", "Ada", "--listen", "127.0.0.1:0", *flags]
    program = f"import sys; sys.argv[1:] = {arguments}; import runpy; runpy.run_module('tui')"
    return Terminal(program, home, {**RICH, "PYTHONPATH": f"{SHORTCUTS}:{ROOT}", **environment})


def link_on(terminal, shade):
    """Return the link in the code, as soon as it scans, and see that it is also there to type."""
    deadline = monotonic() + PATIENCE
    while not (link := scan(shown := terminal.output.decode(errors="replace"), shade)):
        assert terminal.read(deadline - monotonic()), f"nothing scans in {shown[-2000:]!r}"
        terminal.listen(0.2)
    cells = cells_of(shown)
    text = "".join(cells[place][0] for place in sorted(cells, key=lambda place: place[::-1]))
    assert link in re.sub("[ ▀▄█]", "", text)
    return link


def test_the_dark_theme_on_either_terminal(tmp_path):
    with hosting(tmp_path, "dark") as terminal:
        link = link_on(terminal, DARK_TERMINAL)
        assert re.fullmatch(rf"http://127\.0\.0\.1:\d+/{WORDS}", link)
        assert link_on(terminal, LIGHT_TERMINAL) == link


def test_the_light_theme_with_the_longest_address(tmp_path):
    with hosting(tmp_path, "light", "--advertise", f"[{LONGEST_IPV6}]") as terminal:
        link = link_on(terminal, LIGHT_TERMINAL)
        assert re.fullmatch(rf"http://\[{LONGEST_IPV6}\]:\d+/{WORDS}", link)
        assert link_on(terminal, DARK_TERMINAL) == link


def test_sixteen_colours_on_either_terminal(tmp_path):
    with hosting(tmp_path, "terminal", TERM="xterm", COLORTERM="") as terminal:
        assert link_on(terminal, DARK_TERMINAL) == link_on(terminal, LIGHT_TERMINAL)
        assert not re.search(rb"\[[\d;]*[34]8;[25];", terminal.output)


def test_no_colour_on_a_dark_terminal_and_after_a_key_on_a_light_one(tmp_path):
    with hosting(tmp_path, "dark", NO_COLOR="1") as terminal:
        link = link_on(terminal, DARK_TERMINAL)
        assert scan(terminal.output.decode(), LIGHT_TERMINAL) is None
        terminal.type("s")
        assert link_on(terminal, LIGHT_TERMINAL) == link
        styles = [style for _character, style in cells_of(terminal.output.decode()).values()]
        assert all(c.is_default for s in styles for c in (s.color, s.bgcolor) if c)
