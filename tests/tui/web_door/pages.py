"""A host with a web door in this process, and WebSocket clients that speak as its page does."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from netcore.client import flows
from netcore.client.scenes import RoomScene, TableScene
from tests.support.sessions import ANY_PORT, DUEL, scene, someone
from tui.guests.guests import Guests
from tui.web_door.door import WebDoor

PATIENCE = 30
HERE, ELSEWHERE, FAR = "127.0.0.1", "127.0.0.2", "127.0.0.3"
needs_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="it has only 127.0.0.1")


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result


class PageClient:
    """One WebSocket to the door. It keeps all that it hears."""

    def __init__(self, socket):
        self.socket, self.heard, self.token, self.screen = socket, [], None, None

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def hear(self, kind):
        async with asyncio.timeout(PATIENCE):
            while True:
                self.heard.append(message := json.loads(await self.socket.recv()))
                if message["type"] == "admitted":
                    self.token = message["token"]
                if message["type"] == "frame":
                    self.screen = message["screens"][-1]
                if message["type"] == kind:
                    return message
                assert message["type"] != "ended", message

    async def sees(self, kind, text=""):
        while not (self.screen and self.screen["kind"] == kind and text in str(self.screen)):
            await self.hear("frame")
        return self.screen

    async def tap(self, action, **values):
        screen, step = self.screen["id"], self.screen["shown"]["step"]
        await self.send("tap", screen=screen, step=step, action=action, values=values)

    async def give_name(self, name):
        await self.sees("welcome")
        await self.tap("join", name=name, shape="2", colour="3")
        await self.sees("room")
        return self

    async def is_told(self, text, retry=False):
        """Check the sentence that the link ends with."""
        ended = await self.hear("ended")
        assert text in ended["text"] and ended["retry"] is retry
        assert await self.close_code() == 1000

    async def close_code(self):
        with suppress(ConnectionClosed):
            await self.hear("nothing")
        return self.socket.close_code

    async def is_served(self):
        await self.send("ping")
        return bool(await self.hear("pong"))

    def go_silent(self):
        """Answer nothing and close nothing, as a phone does that has left the network."""
        self.socket.transport.pause_reading()


class OpenRoom:
    """Ada's room, with its web door."""

    def __init__(self, session, guests, door, claims, stack):
        self.session, self.guests, self.door, self.claims = session, guests, door, claims
        self._stack = stack

    async def connect(self, address=HERE, path="/socket", **headers):
        place = f"127.0.0.1:{self.door.port}"
        socket = await connect(
            f"ws://{place}{path}",
            additional_headers={"Origin": f"http://{place}", **headers},
            local_addr=(address, 0),
            proxy=None,
            ping_interval=None,
        )
        self._stack.callback(socket.transport.abort)
        return PageClient(socket)

    async def knock(self, token="", words=None, address=HERE, **headers):
        page = await self.connect(address, **headers)
        await page.send("knock", words=self.door.password if words is None else words, token=token)
        return page

    async def join(self, name, **how):
        page = await (await self.knock(**how)).give_name(name)
        await until(lambda: self.guest(name))
        return page

    async def seat(self, page):
        """Start a game between the host and this guest."""
        await page.tap("ready")
        await scene(self.session, RoomScene, lambda room: room.can_start)
        self.session.room.start()
        await page.sees("table")

    async def raw(self, address=HERE):
        streams = await asyncio.open_connection(HERE, self.door.port, local_addr=(address, 0))
        self._stack.callback(streams[1].close)
        return streams

    async def http(self, request):
        """Return the status, the headers and the body of the answer to these bytes."""
        reader, writer = await self.raw()
        writer.write(request)
        async with asyncio.timeout(PATIENCE):
            head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        status, *lines = head.decode().split("\r\n")
        return int(status.split()[1]), dict(line.split(": ", 1) for line in lines), body

    async def get(self, path="/", **headers):
        sent = {"Host": f"127.0.0.1:{self.door.port}", **headers}
        lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in sent.items())]
        return await self.http("\r\n".join([*lines, "", ""]).encode())

    @property
    def known(self):
        return self.door._guests.known

    def player(self, name):
        return next((p for p in self.session.scene.players if p.name == name), None)

    def guest(self, name):
        player = self.player(name)
        return next((g for g in self.known if player and g.handle == player.handle), None)


@asynccontextmanager
async def open_room(folder, terms=DUEL, public_url=None):
    ada, claims = someone(folder, "Ada"), []
    session = ada.start(flows.host(terms, flows.Hosting(listen=ANY_PORT)))

    async def follow():
        async for shown in session.scenes():
            if isinstance(shown, RoomScene | TableScene):
                door.follow(shown)

    async with AsyncExitStack() as stack:
        stack.push_async_callback(session.close)
        await scene(session, RoomScene, lambda room: room.invites)
        guests = Guests(session, ada.store, claims.append)
        door = await WebDoor.open(guests, ANY_PORT, 0, public_url)
        stack.push_async_callback(door.close)
        stack.callback(asyncio.create_task(follow()).cancel)
        yield OpenRoom(session, guests, door, claims, stack)
    assert not (ada.store.path / "crash.txt").exists()
