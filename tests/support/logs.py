"""The committed logs, whole and spoilt, and new ones played by bots."""

from random import Random

from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.processes import ROOT
from tests.support.tables import Solitaire, log_bytes

SPOILING = {
    "flipped": lambda data, at: data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :],
    "cut": lambda data, at: data[:at],
}


def fixture(name):
    return ROOT / "tests" / "fixtures" / f"{name}.boolog"


def spoilt(folder, name, how):
    """Three quarters of the way through."""
    data = fixture(name).read_bytes()
    (path := folder / f"{how}.boolog").write_bytes(SPOILING[how](data, len(data) * 3 // 4))
    return path


def bots_at(key, seats=2, seed=0, level="normal", **more):
    return Solitaire(Terms(key), seats, seed, bot_for(key, level, Random(seed)), **more)


def written(folder, play, name="game"):
    (path := folder / f"{name}.boolog").write_bytes(log_bytes(play.records))
    return path
