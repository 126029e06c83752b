"""A token leads back to the same process, seat and row, and nothing else does."""

import asyncio
import json

import pytest

from netcore.client.scenes import Presence, RoomScene, TableScene
from netcore.errors import Problem
from tests.support.sessions import scene
from tests.tui.web_door.pages import ELSEWHERE, FAR, needs_addresses, open_room, until
from tui.guests.guest_list import SSH_GUESTS, WEB_GUESTS, GuestList, Person, key_id


@needs_addresses
async def test_a_token_leads_to_the_same_process_unless_its_owner_answers(
    room, monkeypatch, spares
):
    first = await room.join("Bob")
    token, process = first.token, room.guest("Bob").process
    assert room.player("Bob").kept_by == "Ada" and room.door.handles == {room.player("Bob").handle}

    link = room.door.link
    room.session.room.new_words()
    await until(lambda: room.door.link not in (link, None))
    second = await room.knock(token, link.partition("#")[2], **{"Accept-Language": "de"})
    await first.is_told("somewhere else")
    await second.sees("room", "Bereit")

    thief = await room.knock(token, address=ELSEWHERE)
    await thief.is_told("in use on another device")
    assert len(thief.heard) == 1 and await second.is_served()

    monkeypatch.setattr("tui.web_door.visit.OWNER_PING_TIME", 0.05)
    second.go_silent()
    moved = await room.knock(token, "", address=FAR)
    await moved.sees("room")
    at_home = await room.knock(token, "")  # so a thief who came meanwhile cannot keep them out
    await moved.is_told("somewhere else")
    await at_home.sees("room")
    assert at_home.token == token and room.guest("Bob").process is process

    monkeypatch.setattr("netcore.rate.Bucket.take", lambda self, now: False)
    await (await room.knock(token)).is_told("too often")
    assert await at_home.is_served()


async def test_a_seat_outlasts_its_process_and_only_the_host_gives_it_away(room, monkeypatch):
    monkeypatch.setattr("tui.web_door.visit.LOOK_EVERY", 0.02)
    bob = await room.join("Bob")
    guest = room.guest("Bob")
    await room.seat(bob)
    with pytest.raises(Problem, match=r"Bob would lose a seat\. Shut the web door after"):
        await room.door.shut()

    guest.process._kill()
    await bob.is_told("any seat is still yours", retry=True)
    bob = await room.knock(bob.token, "")
    assert (await bob.sees("table"))["setting"]["seat"] is not None

    monkeypatch.setattr("tui.web_door.visit.SEATED_AWAY_TIME", 0)
    await bob.socket.close()
    await until(lambda: not guest.process)  # since this table has no turn clock
    await scene(room.session, TableScene, lambda t: room.player("Bob").presence is Presence.AWAY)

    async def claim(granted):
        page = await room.knock()
        answers = {each["label"]: each["id"] for each in (await page.hear("question"))["answers"]}
        assert list(answers) == ["I am Bob", "No, I am new here"]
        await page.send("answer", id=answers["I am Bob"])
        await until(lambda: room.claims)
        assert "they are Bob" in room.claims[0].question and not page.token
        room.claims.pop().answer(granted)
        return page

    await (await claim(False)).is_told("has not let you back in")
    again = await claim(True)
    assert (await again.sees("table"))["setting"]["seat"] is not None
    assert again.token != bob.token and room.known == [guest]
    await (await room.knock(bob.token, "")).is_told("lacks tonight's words")

    room.door._guests.guest_list.save()
    next_evening, new_key = GuestList(room.guests.home, WEB_GUESTS), key_id(again.token.encode())
    assert next_evening.knows(new_key) and next_evening.choose(new_key, "", set()) == guest.person


async def test_the_next_evening_a_token_and_the_words_give_the_same_identity(tmp_path):
    async with open_room(tmp_path) as room:
        bob = await room.join("Bob")
        token, fingerprint = bob.token, room.player("Bob").fingerprint
        folder = room.guest("Bob").home.path.parent
        stored = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
        closing = asyncio.create_task(room.door.close())
        await bob.is_told("The host has closed the room.")
        await closing
    assert not folder.exists()
    stored += [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert len(token) > 40 and not any(token.encode() in content for content in stored)
    listed = json.loads((tmp_path / "Ada" / "web-guests.json").read_text())
    assert listed == [[key_id(token.encode()), 0, "", "Bob"]]

    async with open_room(tmp_path) as room:
        await (await room.knock(token, "")).is_told("lacks tonight's words")
        bob = await room.knock(token)
        welcome = (await bob.sees("welcome"))["shown"]
        assert welcome["name"] == "Bob" and "Ada's computer" in welcome["caution"]
        assert not welcome["shapes"][room.player("Ada").avatar.shape]["free"]
        await bob.give_name("Robert")
        assert (await until(lambda: room.player("Robert"))).fingerprint == fingerprint
        assert bob.token == token


async def test_one_who_left_can_come_back_and_one_who_was_removed_is_a_newcomer(room):
    bob = await room.join("Bob", token="another host's")
    token, guest, old_words = bob.token, room.guest("Bob"), room.door.password
    assert token != "another host's"
    await bob.tap("leave")
    await bob.sees("question")
    await bob.tap("yes")
    await bob.is_told("You have left")
    bob = await room.knock(token, "")
    await bob.sees("room")
    await scene(room.session, RoomScene, lambda shown: room.guest("Bob") is guest)

    room.session.room.remove(guest.handle)
    await bob.is_told("removed")
    await until(lambda: not guest.process and room.door.password not in (old_words, None))
    await (await room.knock(token, old_words)).is_told("not tonight's")
    newcomer = await room.knock(token)
    await newcomer.hear("admitted")
    assert newcomer.token != token


async def test_no_token_gives_the_identity_of_an_ssh_key(room):
    home, person = room.guests.home, Person(key_id(b"the same bytes"), 0)
    ssh, web = (GuestList(home, file).identity_seed(person) for file in (SSH_GUESTS, WEB_GUESTS))
    assert ssh != web
