"""An invite in a room that was saved by version 1, and at a table that is being watched."""

import asyncio
import shutil
from dataclasses import replace

import pytest

from netcore.client import flows, lobby
from netcore.client.room_runner import RoomRunner
from netcore.client.scenes import RoomScene, TableScene
from netcore.link import invite_key
from netcore.link.invite import read_invite
from tests.support.processes import ROOT
from tests.support.sessions import ANY_PORT, scene


async def test_a_room_of_version_1_gets_an_invite_that_proves_its_host(evening, monkeypatch):
    monkeypatch.setattr(invite_key, "INVITE_LASTS", 10**10)  # so that age does not replace the old
    shutil.copytree(ROOT / "tests/fixtures/v2-evening/friday/Ada", evening.folder / "Ada")
    me = evening.someone("Ada")
    (path,) = evening.folder.glob("Ada/rooms/*.room")
    saved = path.read_bytes()
    ada = evening.keep(me.start(flows.reopen(None, flows.Hosting(listen=ANY_PORT))))
    (invite,) = (await scene(ada, RoomScene, lambda room: room.invites)).invites
    assert read_invite(invite).words.encode() not in saved
    await scene(evening.join("Gus", invite), RoomScene)


@pytest.mark.virtual_time
async def test_a_spectator_who_calls_again_in_mid_game_is_told_of_an_impostor(evening, fast):
    ada = await evening.host(players=2)
    await scene(evening.join("Ben"), TableScene)
    await scene(ada, TableScene)
    fan = evening.join("Fan", watch=True)
    await scene(fan, TableScene, lambda table: table.steps)
    acceptor = ada._client.acceptor
    acceptor.invite = replace(acceptor.invite, key=replace(acceptor.invite.key, seed=bytes(32)))
    fan._client.match.links.pool.links[lobby.HOST].abort()
    await scene(
        fan, TableScene, lambda table: any("posing" in str(line.text) for line in table.chat)
    )


@pytest.mark.virtual_time
async def test_a_copy_of_the_hosts_home_is_not_linked_to_its_own_key(evening, monkeypatch):
    linked = []
    monkeypatch.setattr(RoomRunner, "linked", lambda _, peer, up: linked.append(peer))
    ada = await evening.host(name="Fridays")
    await asyncio.sleep(1)
    platform = evening.someone("Copy").platform
    evening.platforms["Copy"] = replace(platform, store=evening.store("Ada").after_a_power_cut())
    copy = evening.join("Copy")
    await asyncio.sleep(2)
    assert copy._runner.room.me == ada._runner.room.me
    assert not linked
