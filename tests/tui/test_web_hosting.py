"""A host's side of the web door: its flag, its event, its word in line mode, and a saved room."""

import asyncio
import json
import re
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.client import connect

from tests.tui.plain.program import PATIENCE, Programs
from tests.tui.web_door.pages import PageClient
from tui.guests.door import RESULT_DELIVERY_TIME

LINK = r"http://127\.0\.0\.1:(\d+)/#([a-z-]+)\n"
HERE = "--listen 127.0.0.1:0"


@pytest.fixture
def programs(tmp_path):
    with Programs(tmp_path, shortcuts=True) as started:
        yield started


def serves_the_page(port):
    connection = HTTPConnection("127.0.0.1", int(port), timeout=PATIENCE)
    try:
        connection.request("GET", "/")
        return b"<html" in connection.getresponse().read()
    except ConnectionRefusedError:
        return False
    finally:
        connection.close()


def invite_of(host):
    return json.loads(host.expect(r'\{"event": "invite".*\n')[0])


def test_the_invite_has_the_link_and_a_saved_room_opens_both_doors_where_they_were(programs):
    auto = "--auto easy --players 2"
    host = programs.monsterboo("Ada", f"host --room Friday --web 0 --ssh 0 {auto} {HERE}")
    first = invite_of(host)
    link = urlsplit(first["web"])
    assert first["web_links"] == [first["web"]] and serves_the_page(link.port)
    assert first["invite"].startswith(f"{link.fragment}@{link.hostname}:")
    host.process.terminate()
    host.finish()

    host = programs.monsterboo("Ada", f"room {auto}")
    second = invite_of(host)
    assert (urlsplit(second["web"]).port, second["ssh"]) == (link.port, first["ssh"])
    host.process.terminate()
    host.finish()

    third = invite_of(programs.monsterboo("Ada", f"room --web off {auto}"))
    assert "web" not in third and third["ssh"] == first["ssh"] and not serves_the_page(link.port)


def test_line_mode_opens_the_door_draws_the_code_follows_new_words_and_shuts_it(programs):
    host, invite = programs.host("boo --plain", terminal=True)
    host.expect(r"6\. Let phones join")
    host.type("web x")
    host.expect("'x' is not a port")
    host.type("web 0")
    port, words = host.expect(LINK).groups()
    assert invite.startswith(f"{words}@") and serves_the_page(port)
    host.expect("Phones cannot reach this link.*\nThis machine knows the phones' cards")
    host.type("words", "words")
    assert host.expect(LINK)[2] != words
    assert "█" not in host.text

    host.type("web qr")
    dark = host.expect(r"(?s)█{30}.*?\n(?=If it does not scan)")[0]
    host.type("web qr")
    light = host.expect(r"(?s)\n {30}.*?\n(?=If it does not scan)")[0]
    with (programs.folder / "Ada" / "settings.toml").open("a") as settings:
        settings.write('characters = "ascii"\n')
    host.type("web qr")
    host.expect("This terminal cannot draw the code")
    host.type("web off", "web off")
    host.expect("Your web door is shut, and stays shut")
    assert not serves_the_page(port)
    host.type("web off")
    host.expect("Your web door is shut already")

    from tests.tui.app.camera import DARK_TERMINAL, LIGHT_TERMINAL, scan  # which may skip

    link = list(re.finditer(LINK, host.text))[-1][0].strip()
    assert scan(dark, DARK_TERMINAL) == scan(light, LIGHT_TERMINAL) == link


def test_a_port_that_is_taken_or_is_no_port_is_refused_with_the_next_step(programs):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for flags, code, words in (
            (f"--web {port}", 1, f"web door could not open. Port {port} is in use; choose another"),
            ("--web phones", 2, "“phones” is no port. Give one from 0 to 65535, or off."),
            (f"--web {port} --ssh {port}", 2, "Each door needs a port of its own."),
        ):
            host = programs.monsterboo("Ada", f"host {flags} --auto easy --players 2 {HERE}")
            assert host.finish() == code and words in " ".join(host.text.split())


def test_the_link_is_the_proxys_if_the_settings_name_one(programs):
    programs.settings += 'web_url = "https://example.org/boo"\n'
    invite = invite_of(programs.monsterboo("Ada", "host --web 0 --auto easy --players 2"))
    assert invite["web"] == f"https://example.org/boo/#{invite['invite'].partition('@')[0]}"


async def test_a_script_stays_while_a_phone_looks_at_the_result(programs):
    host = programs.monsterboo("Ada", "host terrible --web 0 --auto easy --players 2")
    link = urlsplit(invite_of(host)["web"])
    origin = f"http://{link.netloc}"
    async with connect(f"ws://{link.netloc}/socket", origin=origin, proxy=None) as websocket:
        page = PageClient(websocket)
        await page.send("knock", words=link.fragment, token="")
        await page.sees("welcome")
        await page.tap("join", name="Pia", shape="2", colour="3")
        await page.sees("table", "resign")
        await page.tap("resign")
        await page.sees("question")
        await page.tap("resign")
        host.expect('"event": "result".*"winner": "Ada"')
        await asyncio.sleep(2 * RESULT_DELIVERY_TIME)
        assert await page.is_served() and host.process.poll() is None
