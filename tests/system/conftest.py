import pytest

from tests.support.processes import Crowd


@pytest.fixture
def crowd(tmp_path):
    with Crowd(tmp_path) as started:
        yield started
