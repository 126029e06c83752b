"""The door serves one page and one socket, to its own names and its own origin."""

import gzip
import socket

import pytest
from websockets.exceptions import InvalidStatus

from netcore.client.scenes import Scope
from netcore.errors import Problem
from netcore.rate import Rate
from tests.support.sessions import ANY_PORT
from tests.tui.web_door.pages import open_room
from tui.web_door.door import WebDoor


async def test_the_page_is_zipped_guarded_and_in_the_browsers_language(room):
    assert room.door.link == f"http://127.0.0.1:{room.door.port}/#{room.door.password}"
    wanted = {"Accept-Encoding": "gzip, br", "Accept-Language": "fr, en;q=0.5, de-AT;q=0.8"}
    status, headers, body = await room.get("/?from=a-scanner", **wanted)
    assert status == 200 and b'lang="de"' in gzip.decompress(body)
    assert "frame-ancestors 'none'" in (policy := headers["Content-Security-Policy"])
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "no-referrer"
    for languages in ("fr", "de;q=0", "../../x;q=1.2.3"):
        body = (await room.get(**{"Accept-Language": languages}))[2]
        assert b'lang="en"' in body and room.door.password.encode() not in body
    with pytest.raises(Problem, match="is in use"):
        await WebDoor.open(room.guests, ANY_PORT, room.door.port)


async def test_any_other_request_gets_a_short_refusal(room, monkeypatch, capfd, caplog):
    for name in ("localhost", "[::1]:80", "192.0.2.7", socket.gethostname().upper()):
        assert (await room.get(Host=name))[0] == 200
    for name in ("evil.example", "127.0.0.1.evil.example", "evil.example@127.0.0.1", ""):
        status, _, body = await room.get(Host=name)
        assert status == 421 and b"web_url" in body
    for path in ("/favicon.ico", "/../identity.key", "/socket/", "//"):
        assert (await room.get(path))[0] == 404
    assert (await room.get(Cookie="x" * 20_000))[0] == 431
    for status, request in (
        (421, b"GET / HTTP/1.1\r\nHost: localhost\r\nHost: evil.example\r\n\r\n"),
        (405, b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nhi"),
        (405, b"\x16\x03\x01\x02\x00"),
        (400, b"GET nonsense\r\n\r\n"),
        (431, b"GET /" + b"x" * 200_000),
        (426, b"GET /socket HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n\r\n"),
    ):
        answer = await room.http(request)
        assert answer[0] == status and 0 < len(answer[2]) < 250
    monkeypatch.setattr("tui.web_door.connection.REQUEST_TIME", 0.05)
    assert (await room.http(b"GET / HTTP/1.1\r\n"))[0] == 408
    assert capfd.readouterr() == ("", "") and not caplog.records


async def test_only_the_doors_own_origin_gets_a_socket_and_it_is_not_compressed(room):
    for origin in ("http://evil.example", "null", "http://127.0.0.1:1", ""):
        with pytest.raises(InvalidStatus, match="403"):
            await room.connect(Origin=origin)
    assert (await room.get("/socket"))[0] == 403
    page = await room.connect()
    assert "deflate" in page.socket.request.headers["Sec-WebSocket-Extensions"]
    assert "Sec-WebSocket-Extensions" not in page.socket.response.headers


async def test_behind_a_proxy_it_has_the_public_name_path_and_callers(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.guests.guests.WRONG_AT_ONE_ADDRESS", Rate(per_second=1e-6, burst=1))
    async with open_room(tmp_path, public_url="https://games.example/boo/") as room:
        assert room.door.link == f"https://games.example/boo/#{room.door.password}"
        assert list(room.door.links.values()) == [Scope.AS_ADVERTISED, Scope.THIS_MACHINE]
        for path in ("/", "/boo/"):
            assert (await room.get(path, Host="games.example"))[0] == 200
        with pytest.raises(InvalidStatus, match="403"):
            await room.connect(Origin="https://games.example:444")
        for caller, answer in (("1", "not tonight's"), ("1", "too many"), ("2", "not tonight's")):
            said = {"X-Forwarded-For": f"198.51.100.9, 192.0.2.{caller}"}
            page = await room.connect(path="/boo/socket", Origin="https://games.example", **said)
            await page.send("knock", words="wrong", token="")
            await page.is_told(answer)
