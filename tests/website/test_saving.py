"""A browser saves every change, and sends nothing before that."""

import asyncio
import random

import pytest

from netcore.ports.network import Rank
from tests.website.browser_ports import COMMIT_TIME, MemoryDatabase, browser_store
from website.platform.held_stream import HeldStream
from website.platform.saver import StorageFault

pytestmark = pytest.mark.virtual_time


class Wire:
    """A stream that notes, with each thing that it does, what was saved by then."""

    rank, source, direct, backlog, closed = Rank.ONLINE, "", False, 0, False

    def __init__(self, database):
        self.done, self._database = [], database

    def write(self, data):
        self.done.append((data, dict(self._database.files)))

    def end(self):
        self.write("end")

    def close(self):
        self.write("close")

    def abort(self):
        self.write("abort")

    @property
    def sent(self):
        return [what for what, _saved in self.done]


@pytest.fixture
def database():
    return MemoryDatabase()


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


async def test_every_kind_of_change_reaches_the_database(tmp_path, database):
    async with browser_store(tmp_path, database) as store:
        file = store.edit("seats/a.seat")
        for change in (
            lambda: file.write_at(0, b"signed"),
            lambda: file.truncate(3),
            lambda: store.save("identity.key", b"key"),
            lambda: store.append("notes/dates", b"today"),
            lambda: store.append("notes/more/dates", b"today"),
            lambda: store.move("identity.key", "old/identity.key"),
            lambda: store.move("notes", "kept/notes"),
            lambda: store.delete("kept"),
            lambda: store.delete("old/identity.key"),
        ):
            change()
            assert database.files != files_in(tmp_path)
            assert await store.saver.until_saved(1)
            assert database.files == files_in(tmp_path)
        file.close()


@pytest.mark.parametrize("seed", range(5))
async def test_what_is_sent_was_saved_first_and_keeps_its_order(tmp_path, database, seed):
    rng, wire = random.Random(seed), Wire(database)
    async with browser_store(tmp_path, database) as store:
        stream, messages = HeldStream(wire, store.saver), [b"<%d>" % n for n in range(100)]
        for message in messages:
            database.fault = rng.choice([None, None, None, StorageFault.FULL])
            store.append("journal", message)
            stream.write(message)
            await asyncio.sleep(rng.choice([0, COMMIT_TIME / 2, 2 * COMMIT_TIME, 1]))
        database.fault = None
        assert await store.saver.until_saved(5)
    assert wire.sent == messages
    assert all(message in saved["journal"] for message, saved in wire.done)
    assert not store.saver.listeners


async def test_with_nothing_to_save_bytes_leave_at_once(tmp_path, database):
    async with browser_store(tmp_path, database) as store:
        HeldStream(wire := Wire(database), store.saver).write(b"ping")
        assert wire.sent == [b"ping"]


async def test_ending_and_closing_wait_their_turn(tmp_path, database):
    async with browser_store(tmp_path, database) as store:
        stream = HeldStream(wire := Wire(database), store.saver)
        store.save("seat", b"left")
        stream.write(b"bye")
        stream.end()
        stream.close()
        assert (stream.closed, stream.backlog, wire.sent) == (True, 3, [])
        await store.saver.until_saved(1)
        assert wire.sent == [b"bye", "end", "close"]


@pytest.mark.parametrize("fault", StorageFault)
async def test_a_stream_that_is_closed_while_saving_fails_sends_nothing(tmp_path, database, fault):
    database.fault = fault
    async with browser_store(tmp_path, database) as store:
        stream = HeldStream(wire := Wire(database), store.saver)
        store.save("seat", b"signed")
        stream.write(b"signed")
        assert not await store.saver.until_saved(60)
        stream.close()
        assert (wire.sent, store.saver.fault, store.saver.listeners) == (["abort"], fault, set())


async def test_cleared_files_are_all_saved_again_but_only_on_request(tmp_path, database):
    async with browser_store(tmp_path, database) as store:
        store.save("identity.key", b"key")
        await store.saver.until_saved(1)
        database.files, database.fault = {}, StorageFault.CLEARED
        store.save("seats/a.seat", b"signed")
        assert not await store.saver.until_saved(60)
        store.saver.save_afresh()
        assert await store.saver.until_saved(5)
        assert database.files == {"identity.key": b"key", "seats/a.seat": b"signed"}


@pytest.mark.parametrize("size", [95, 200], ids=["they only just fit", "they never fit"])
async def test_logs_that_a_member_sends_give_way_to_the_players_own_files(tmp_path, database, size):
    database.quota = 100
    async with browser_store(tmp_path, database) as store:
        own = {"logs/own.boolog": b"o", "rooms/friday.room": b"r"}
        for name, content in {**own, "rooms/friday/theirs.boolog": bytes(size)}.items():
            store.save(name, content)
        await store.saver.until_saved(1)
        store.save("seats/a.seat", b"signed")
        assert await store.saver.until_saved(5)
        assert database.files == files_in(tmp_path) == {**own, "seats/a.seat": b"signed"}


async def test_a_lock_has_one_holder_even_if_the_last_releases_it_twice(tmp_path, database):
    async with browser_store(tmp_path, database) as store:
        first = store.lock("seat")
        assert store.lock("seat") is None
        first.release()
        assert store.lock("seat")
        first.release()
        assert store.lock("seat") is None
