import sys

import pytest

from tests.support import cheap_command, processes
from tests.support.networks import Internet, why_no_internet, why_no_namespaces
from tests.support.processes import Crowd


@pytest.fixture
def real_cryptography():
    """The exception, in a file of tests that are `cheap`."""


@pytest.fixture
def cheap(request, monkeypatch):
    """Every process is `cheap_command`, and this one can read their invites and logs."""
    if "real_cryptography" in request.fixturenames:
        yield
        return
    monkeypatch.setattr(processes, "COMMAND", (sys.executable, "-m", cheap_command.__name__))
    with cheap_command.cheap_cryptography():
        yield


@pytest.fixture
def crowd(tmp_path):
    with Crowd(tmp_path) as started:
        yield started


@pytest.fixture
def network(tmp_path):
    if reason := why_no_namespaces():
        pytest.skip(reason)
    with Internet(tmp_path) as made:
        yield made


@pytest.fixture
def internet(network):
    """Where iroh may run."""
    if reason := why_no_internet():
        pytest.skip(reason)
    return network
