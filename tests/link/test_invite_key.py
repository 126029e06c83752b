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
from netcore.client.invite_service import Words
from netcore.codec import decode, encode
from netcore.crypto.signing import Signer
from netcore.errors import Problem
from netcore.link import caller, slow_hash
from netcore.link.acceptor import Acceptor
from netcore.link.caller import Caller
from netcore.link.handshakes import DOOR, ROOM
from netcore.link.invite import ONLINE_WORDS, SECRET_WORDS, AddressInvite, public_part
from netcore.link.invite_key import InviteKey, words_of
from netcore.link.online_keys import invite_secret
from netcore.link.refusals import Impostor, Refusal, Refused
from netcore.link.routes import Routes
from netcore.link.streams import BROKEN
from netcore.link.words import check_word, spell
from tests.support.sessions import ANY_PORT, PATIENCE, failure, someone

OTHER_SEED = bytes(range(32))


@pytest.fixture
async def answering():
    """Opens a gate with a door. Its `heard` gets each guest's first word, or None for none."""
    async with AsyncExitStack() as stack:

        async def open_acceptor(door):
            acceptor, heard = Acceptor(), asyncio.Queue()

            async def welcome(link):
                try:
                    link.send("hello")
                    heard.put_nowait(await link.receive())
                except BROKEN:
                    heard.put_nowait(None)
                finally:
                    link.abort()

            stack.push_async_callback(acceptor.close)
            acceptor.door, acceptor.welcomes = door, {DOOR: welcome, ROOM: welcome}
            await acceptor.listen(ANY_PORT)
            return SimpleNamespace(
                acceptor=acceptor, heard=heard, invite=AddressInvite(door.words, acceptor.address)
            )

        async with asyncio.timeout(PATIENCE):
            yield open_acceptor


async def assert_lets_in(calling):
    link = await calling.call()
    assert await link.receive() == "hello"
    link.abort()


def test_the_words_are_argon2id_of_the_key(real_hash):
    key = Signer(OTHER_SEED).public
    hashed = argon2id.kdf(32, key, b"monsterboo host1", opslimit=6, memlimit=32 << 20)
    *six, check = words_of(key, ONLINE_WORDS).split("-")
    assert ("-".join(six), check) == (spell(hashed[:6]), check_word(six))


async def test_a_guest_takes_the_host_and_not_an_impostor_by_the_real_hash(real_hash, answering):
    door = await InviteKey.draw(SECRET_WORDS)
    await assert_lets_in(Caller((await answering(door)).invite))
    with pytest.raises(Impostor):
        await Caller((await answering(replace(door, seed=OTHER_SEED))).invite).call()


@pytest.mark.parametrize("watch", [False, True], ids=["member", "spectator"])
@pytest.mark.parametrize("shows", ["its own key", "the host's key"])
async def test_someone_who_has_the_four_words_cannot_pass_for_the_host(
    tmp_path, answering, shows, watch
):
    door, own = await InviteKey.draw(SECRET_WORDS), Signer(OTHER_SEED)
    shown = own if shows == "its own key" else door.signer  # which any guest has seen
    signer = SimpleNamespace(public=shown.public, sign=own.sign)
    impostor = await answering(SimpleNamespace(words=door.words, signer=signer))
    guest = someone(tmp_path, "Ben").start(flows.join(impostor.invite, watch=watch))
    try:
        told = await failure(guest)
    finally:
        await guest.close()
    assert "posing as its host" in told and "new words" in told
    assert await impostor.heard.get() is None, "the guest said nothing of themselves"


async def test_the_hosts_signature_for_one_link_is_no_use_on_another(answering):
    door, signed = await InviteKey.draw(SECRET_WORDS), []

    def sign_once(*parts):
        signed.append(door.signer.sign(*parts))
        return signed[0]

    signer = SimpleNamespace(public=door.signer.public, sign=sign_once)
    host = await answering(SimpleNamespace(words=door.words, signer=signer))
    await assert_lets_in(Caller(host.invite))
    with pytest.raises(Impostor):
        await Caller(host.invite).call()


async def test_a_caller_hashes_once_and_then_takes_no_other_key(answering, monkeypatch):
    door, hashed = await InviteKey.draw(SECRET_WORDS), []
    monkeypatch.setattr(caller, "words_of", lambda key, _: hashed.append(key) or door.words)
    host = await answering(door)
    calling = Caller(host.invite)
    for _ in range(2):
        await assert_lets_in(calling)
    host.acceptor.door = replace(door, seed=OTHER_SEED)
    with pytest.raises(Impostor):
        await calling.call()
    assert hashed == [door.signer.public]


async def test_a_relay_invite_takes_no_other_key_even_if_it_yields_the_words(
    answering, monkeypatch
):
    door = await InviteKey.draw(SECRET_WORDS)
    host = await answering(door)
    monkeypatch.setattr(caller, "_meet", lambda address, _: caller.connect("relay", address))
    await assert_lets_in(Caller(replace(host.invite, public=public_part(door.signer.public))))
    with pytest.raises(Impostor):
        await Caller(replace(host.invite, public=public_part(Signer(OTHER_SEED).public))).call()


async def test_a_guest_is_not_told_of_a_removal_by_someone_unproven(answering, monkeypatch):
    async def refuse(*_):
        raise Refused(Refusal.REMOVED)

    monkeypatch.setattr("netcore.link.acceptor.answer_knock", refuse)
    with pytest.raises(Problem, match="is not that table's host"):
        await Caller((await answering(await InviteKey.draw(SECRET_WORDS))).invite).call()


async def test_the_seven_words_have_their_own_key_and_are_drawn_only_for_going_online():
    at_home = await Words().completed(online=False)
    assert at_home.door and not at_home.online_door
    online = await at_home.completed(online=True)
    assert online.door == at_home.door and online.online_door.seed != online.door.seed
    assert Words.read(decode(encode(online.wire()))) == online


def test_invites_that_version_1_saved_are_dropped_and_their_relay_is_kept():
    four, relay = "misty-fang-lantern-moth", RelayUrl.parse("https://relay.example.org")
    saved = [four, OTHER_SEED, "moth-lemon-eclipse-oatmeal-koala-toffee-ogre", [str(relay)], 7]
    assert Words.read(saved) == Words(relay=relay)
    routes = Routes(True, Address("127.0.0.1", 7373))
    assert Routes.read([*routes.wire()[:5], [[four, OTHER_SEED]]]) == routes


async def test_slow_hashes_run_one_at_a_time(real_hash, monkeypatch):
    together, met = threading.Barrier(2), []

    def wait_for_another(size, *_, **__):
        with suppress(threading.BrokenBarrierError):
            met.append(together.wait(0.2))
        return bytes(size)

    monkeypatch.setattr(slow_hash.argon2id, "kdf", wait_for_another)
    await asyncio.gather(
        InviteKey.draw(SECRET_WORDS), asyncio.to_thread(invite_secret, "any words")
    )
    assert not met
