"""The disk and the tests' store in memory keep the same promises."""

from contextlib import closing

import pytest

from netcore.platform.home import Home
from tests.support.memory_ports import MemoryStore


@pytest.fixture(params=["disk", "memory"])
def store(request, tmp_path):
    return Home(tmp_path / "new") if request.param == "disk" else MemoryStore()


def content(store, name):
    with store.open(name) as file:
        return file.read()


def test_what_is_missing(store):
    assert (store.info("a/b"), store.names_in("a")) == (None, [])
    store.delete("a/b")
    with pytest.raises(FileNotFoundError):
        store.open("a/b")


def test_each_way_of_writing(store):
    store.save("a/b", b"first")
    store.save("a/b", b"second", replace=False)
    store.append("a/b", b" and more")
    with closing(store.edit("a/b")) as file:
        file.write_at(1, b"IR")
        file.truncate(9)
    assert (content(store, "a/b"), store.info("a/b").size) == (b"fIRst and", 9)


def test_folders_come_and_go_with_their_files(store):
    store.save("a/b", b"x")
    store.save("a/c", b"y")
    store.move("a/b", "a/d/b")
    assert (sorted(store.names_in("a")), store.info("a/d")) == (["c", "d"], None)
    assert content(store, "a/d/b") == b"x"
    store.delete("a/d")
    assert store.names_in("a") == ["c"]


def test_a_lock_has_one_holder(store):
    lock = store.lock("a/b.seat")
    assert store.lock("a/b.seat") is None
    lock.release()
    store.lock("a/b.seat").release()
    assert store.names_in("a") == []
