import pytest

from tests.support.networks import Internet, why_no_internet, why_no_namespaces
from tests.support.processes import Crowd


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
