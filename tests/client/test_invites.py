"""An invite in a room that was saved by version 1, and at a table that is being watched."""

import shutil
from dataclasses import replace

from netcore.client import invite_service, session, watching
from netcore.client.scenes import RoomScene, TableScene
from netcore.link.invite import AddressInvite
from tests.support.processes import ROOT
from tests.support.sessions import ANY_PORT, scene, someone


async def test_a_room_of_version_1_gets_an_invite_that_proves_its_host(evening, monkeypatch):
    monkeypatch.setattr(
        invite_service, "INVITE_LASTS", 10**10
    )  # so that age does not replace the old
    shutil.copytree(ROOT / "tests/fixtures/v2-evening/friday/Ada", evening.folder / "Ada")
    me = someone(evening.folder, "Ada")
    (path,) = me.home.rooms.glob("*.room")
    saved = path.read_bytes()
    ada = evening.keep(session.reopen(me, None, session.Hosting(listen=ANY_PORT)))
    (invite,) = (await scene(ada, RoomScene, lambda room: room.invites)).invites
    assert AddressInvite.parse(invite).words.encode() not in saved
    await scene(evening.join("Gus", invite), RoomScene)


async def test_a_spectator_who_calls_again_in_mid_game_is_told_of_an_impostor(
    evening, monkeypatch, fast
):
    monkeypatch.setattr(watching, "RETRY", 0.05)
    ada = await evening.host(players=2)
    await scene(evening.join("Ben"), TableScene)
    await scene(ada, TableScene)
    fan = evening.join("Fan", watch=True)
    await scene(fan, TableScene, lambda table: table.steps)
    acceptor = ada._venue.acceptor
    acceptor.door = replace(acceptor.door, seed=bytes(32))
    fan._match._mesh._links[watching.HOST][0].abort()
    await scene(fan, TableScene, lambda table: any("posing" in line.text for line in table.chat))
