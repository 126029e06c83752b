"""An invite's words come from its key, so only whoever drew it can answer as its host."""

import asyncio
import threading
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest
from nacl.pwhash import argon2id

from netcore.address import Address, RelayUrl
from netcore.client import flows
from netcore.client.scenes import RoomScene
from netcore.codec import decode, encode
from netcore.crypto.signing import Signer
from netcore.errors import Problem
from netcore.link import caller
from netcore.link.acceptor import Acceptor, OpenInvite
from netcore.link.caller import Caller
from netcore.link.handshakes import TO_JOIN, TO_WATCH
from netcore.link.invite import ONLINE_WORDS, SECRET_WORDS, AddressInvite, public_part
from netcore.link.invite_key import InviteKey, InviteKeys, words_of
from netcore.link.online import go_online
from netcore.link.refusals import Impostor, Refusal, Refused
from netcore.link.routes import Routes
from netcore.link.streams import BROKEN
from netcore.link.words import check_word, spell
from tests.support.sessions import (
    ANY_PORT,
    PATIENCE,
    failure,
    scene,
    seated,
    someone,
    system_platform,
)

OTHER_SEED = bytes(range(32))
PLATFORM = system_platform(None)


def calling(invite):
    return Caller(PLATFORM, invite, None)


@pytest.fixture
async def answering():
    """Opens an acceptor with an invite. `heard` gets each guest's first word, or None."""
    async with AsyncExitStack() as stack:

        async def open_acceptor(key):
            acceptor, heard = Acceptor(PLATFORM, print), asyncio.Queue()

            async def welcome(link):
                try:
                    link.send("hello")
                    heard.put_nowait(await link.receive())
                except BROKEN:
                    heard.put_nowait(None)
                finally:
                    link.abort()

            stack.push_async_callback(acceptor.close)
            acceptor.invite = OpenInvite(key, None, {TO_WATCH: welcome, TO_JOIN: welcome})
            await acceptor.listen(ANY_PORT)
            return SimpleNamespace(
                acceptor=acceptor, heard=heard, invite=AddressInvite(key.words, acceptor.address)
            )

        async with asyncio.timeout(PATIENCE):
            yield open_acceptor


async def assert_lets_in(guest):
    link = await guest.call(TO_WATCH)
    assert await link.receive() == "hello"
    link.abort()


async def test_the_words_are_argon2id_of_the_key(real_hash):
    public = Signer(OTHER_SEED).public
    hashed = argon2id.kdf(32, public, b"monsterboo host1", opslimit=6, memlimit=32 << 20)
    *six, check = (await words_of(PLATFORM.workers, public, ONLINE_WORDS)).split("-")
    assert ("-".join(six), check) == (spell(hashed[:6]), check_word(six))


async def test_a_guest_takes_the_host_and_not_an_impostor_by_the_real_hash(real_hash, answering):
    key = await InviteKey.draw(PLATFORM.workers, SECRET_WORDS)
    await assert_lets_in(calling((await answering(key)).invite))
    with pytest.raises(Impostor):
        await calling((await answering(replace(key, seed=OTHER_SEED))).invite).call(TO_WATCH)


@pytest.mark.parametrize("watch", [False, True], ids=["member", "spectator"])
@pytest.mark.parametrize("shows", ["its own key", "the host's key"])
async def test_someone_who_has_the_four_words_cannot_pass_for_the_host(
    tmp_path, answering, shows, watch
):
    key, own = await InviteKey.draw(PLATFORM.workers, SECRET_WORDS), Signer(OTHER_SEED)
    shown = own if shows == "its own key" else key.signer  # which any guest has seen
    signer = SimpleNamespace(public=shown.public, sign=own.sign)
    impostor = await answering(SimpleNamespace(words=key.words, signer=signer))
    guest = someone(tmp_path, "Ben").start((flows.watch if watch else flows.join)(impostor.invite))
    try:
        told = await failure(guest)
    finally:
        await guest.close()
    assert "posing as its host" in told and "new words" in told
    assert await impostor.heard.get() is None, "the guest said nothing of themselves"


async def test_the_hosts_signature_for_one_link_is_no_use_on_another(answering):
    key, signed = await InviteKey.draw(PLATFORM.workers, SECRET_WORDS), []

    def sign_once(*parts):
        signed.append(key.signer.sign(*parts))
        return signed[0]

    signer = SimpleNamespace(public=key.signer.public, sign=sign_once)
    host = await answering(SimpleNamespace(words=key.words, signer=signer))
    await assert_lets_in(calling(host.invite))
    with pytest.raises(Impostor):
        await calling(host.invite).call(TO_WATCH)


async def test_a_caller_hashes_once_and_then_takes_no_other_key(answering, monkeypatch):
    key, hashed = await InviteKey.draw(PLATFORM.workers, SECRET_WORDS), []

    async def noted(workers, public, count):
        hashed.append(public)
        return await words_of(workers, public, count)

    monkeypatch.setattr(caller, "words_of", noted)
    host = await answering(key)
    again = calling(host.invite)
    for _ in range(2):
        await assert_lets_in(again)
    host.acceptor.invite = replace(host.acceptor.invite, key=replace(key, seed=OTHER_SEED))
    with pytest.raises(Impostor):
        await again.call(TO_WATCH)
    assert hashed == [key.signer.public]


async def test_a_caller_who_is_given_the_hosts_key_hashes_nothing_and_takes_no_other(
    answering, monkeypatch
):
    key = await InviteKey.draw(PLATFORM.workers, SECRET_WORDS)
    host, impostor = await answering(key), await answering(replace(key, seed=OTHER_SEED))
    monkeypatch.delattr(caller, "words_of")
    await assert_lets_in(Caller(PLATFORM, host.invite, None, key.signer.public))
    with pytest.raises(Impostor):
        await Caller(PLATFORM, impostor.invite, None, key.signer.public).call(TO_JOIN)
    assert await impostor.heard.get() is None


async def test_a_guest_who_joins_as_the_host_says_needs_no_slow_hash(evening, monkeypatch):
    host = await evening.host()
    monkeypatch.delattr(caller, "words_of")
    guest = evening.start("Ben", flows.join(host.invitation.local, host.guests_joining))
    await scene(guest, RoomScene, seated(2))


async def test_a_relay_invite_takes_no_other_key_even_if_it_yields_the_words(
    answering, monkeypatch
):
    key = await InviteKey.draw(PLATFORM.workers, SECRET_WORDS)
    host = await answering(key)
    monkeypatch.setattr(caller, "_meet", lambda network, address, _: network.connect(address))
    await assert_lets_in(calling(replace(host.invite, public=public_part(key.signer.public))))
    with pytest.raises(Impostor):
        await calling(replace(host.invite, public=public_part(Signer(OTHER_SEED).public))).call(
            TO_WATCH
        )


async def test_a_guest_is_not_told_of_a_removal_by_someone_unproven(answering, monkeypatch):
    async def refuse(*_):
        raise Refused(Refusal.REMOVED)

    monkeypatch.setattr("netcore.link.acceptor.answer_guest", refuse)
    with pytest.raises(Problem, match="is not that room's host"):
        await calling(
            (await answering(await InviteKey.draw(PLATFORM.workers, SECRET_WORDS))).invite
        ).call(TO_WATCH)


async def test_the_seven_words_have_their_own_key_and_are_drawn_only_for_going_online():
    at_home = await InviteKeys().completed(PLATFORM, online=False)
    assert at_home.key and not at_home.online_key
    online = await at_home.completed(PLATFORM, online=True)
    assert online.key == at_home.key and online.online_key.seed != online.key.seed
    assert InviteKeys.read(decode(encode(online.wire()))) == online


def test_invites_that_version_1_saved_are_dropped_and_their_relay_is_kept():
    four, relay = "misty-fang-lantern-moth", RelayUrl.parse("https://relay.example.org")
    saved = [four, OTHER_SEED, "moth-lemon-eclipse-oatmeal-koala-toffee-ogre", [str(relay)], 7]
    assert InviteKeys.read(saved) == InviteKeys(relay=relay)
    routes = Routes(True, Address("127.0.0.1", 7373))
    assert Routes.read([*routes.wire()[:5], [[four, OTHER_SEED]]]) == routes


async def test_slow_hashes_run_one_at_a_time(real_hash, monkeypatch):
    together, met, hashed = threading.Barrier(2), [], []

    def wait_for_another(size, *_, **__):
        hashed.append(size)
        with suppress(threading.BrokenBarrierError):
            met.append(together.wait(0.2))
        return bytes(size)

    monkeypatch.setattr(argon2id, "kdf", wait_for_another)
    await asyncio.gather(
        InviteKey.draw(PLATFORM.workers, SECRET_WORDS),
        go_online(PLATFORM, (), "any words", None, print),
        return_exceptions=True,
    )
    assert len(hashed) == 2 and not met
