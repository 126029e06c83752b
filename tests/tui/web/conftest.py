"""No test that uses these may be async: Playwright's loop cannot share a thread with asyncio's."""

import pytest

from tests.support.browser import SHELL, launched
from tests.support.phones.house import House, no_route_out, why_no_phones
from tests.tui.shortcuts.patches import shortcuts
from tests.tui.web.fed_phone import fed_phone
from tests.tui.web.looks import UNDER_BARS


@pytest.fixture(scope="module")
def network_and_browser():
    if reason := why_no_phones():
        pytest.skip(reason)
    with no_route_out() as network, launched(SHELL) as browser:
        yield network, browser


@pytest.fixture
def house(tmp_path, network_and_browser):
    """Its hosts and their guests take the shortcuts, and this process can read their logs."""
    with shortcuts(), House(tmp_path, *network_and_browser, shortcuts=True) as made:
        yield made


@pytest.fixture(scope="module")
def browser(network_and_browser):
    return network_and_browser[1]


@pytest.fixture(scope="module")
def one_phone(browser):
    with fed_phone(browser, UNDER_BARS, reduced_motion="reduce") as made:
        yield made


@pytest.fixture
def phone(one_phone):
    """A page with no door behind it, which a module's tests share and feed with frames."""
    one_phone.taps.clear()
    return one_phone
