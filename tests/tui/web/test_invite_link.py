"""A room that a browser hosts, and the screen with its link, which only the site's page has."""

import shutil
from io import BytesIO

import pytest

from netcore.address import RelayUrl
from netcore.client.scenes import OnlineStatus, Reach
from tests.support.phones.page_checks import axe_faults, layout_faults
from tests.tui.app.camera import Image, zxingcpp
from tests.tui.rooms import SEVEN, SITE, online_room
from tests.tui.web import fed_phone as fed
from tests.tui.web.looks import LOOKS, is_in_sight
from tests.tui.web.screen_frames import frame, people, room
from tests.tui.web.table_frames import WIDE
from tui.present.presenter import Copy
from tui.web import document

RELAY = "https://relay.example.org"
LINK = f"{SITE}#{SEVEN}@{RELAY}"
_ADD_THE_VIEW = """import { inviteLinkView } from "./screens/invite_link.js";
import { views } from "./views.js";
views.invite_link = inviteLinkView;
"""


@pytest.fixture
def with_the_view(tmp_path, monkeypatch):
    """Give the door's page the view, as the site's entry does."""
    folder = shutil.copytree(document.FOLDER, tmp_path / "page")
    (folder / "with_view.js").write_text(_ADD_THE_VIEW + 'import {} from "./live.js";\n')
    monkeypatch.setattr(document, "FOLDER", folder)
    page = document.document("with_view.js", "monsterboo", "", allows={"connect-src": "'self'"})
    monkeypatch.setattr(fed, "live_page", lambda: page)


def hosted(relay=RELAY):
    online = OnlineStatus(RelayUrl.parse_list(relay), Reach.ONLINE)
    return room(online_room(players=people(WIDE), invites={}, online=online), site=SITE)


@pytest.mark.parametrize(("size", "scheme"), LOOKS)
def test_the_room_leads_to_a_code_that_scans(browser, with_the_view, size, scheme):
    with fed.fed_phone(browser, size, color_scheme=scheme, reduced_motion="reduce") as phone:
        page, screen = phone.page, hosted()
        phone.show(frame(screen))
        assert is_in_sight(page.get_by_text(SEVEN)) and layout_faults(page) == []
        assert "monsterboo join" not in page.inner_text("main")
        assert is_in_sight(page.locator('.primary[data-action="link"] .label'))
        page.get_by_role("button", name="Invite by link").tap()
        phone.wait_until(lambda: phone.taps == ["link"])

        phone.show(frame(screen, "link"))
        picture = Image.open(BytesIO(page.screenshot()))
        assert [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)] == [LINK]
        assert is_in_sight(page.get_by_text(LINK))
        assert layout_faults(page) + axe_faults(page) == []
        page.get_by_role("button", name="Copy the link").tap()
        phone.wait_until(lambda: phone.taps == ["link", "copy"])

        phone.show(frame(hosted("http://192.0.2.7:3340"), "link"))
        assert is_in_sight(page.locator("main").get_by_text("Browsers cannot join"))


def test_a_browser_copies_the_link_and_never_a_command():
    screen = hosted()
    assert screen.do("copy") == screen.serve(screen.do("link")).do("copy") == Copy(LINK)


def test_the_doors_page_goes_without_the_view():
    assert "qr-code" not in document.live_page().html
