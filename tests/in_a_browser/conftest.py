"""The tests of the built site, which `make test-site` runs. None is ever skipped."""

import pytest

from tests.support.site import devices


@pytest.fixture
def town(tmp_path):
    with devices.town(tmp_path) as made:
        yield made
