"""The site in the real Firefox, on a machine of a town."""

from contextlib import contextmanager

from tests.support.phones.firefox import FirefoxPage, firefox
from tests.support.phones.house import entered
from tests.support.site.devices import SITE_PORT
from tests.support.site.server import StaticHost
from tests.support.site.tab import EAVESDROP, SiteUser


class FirefoxTab(SiteUser, FirefoxPage):
    eavesdrop = EAVESDROP

    def choose_file(self, action, path):
        self.tap(action)
        self.set_files(path)


@contextmanager
def in_firefox(town, name, link=None):
    town.home_for_a_browser(name)
    (folder := town.folder / name).mkdir()
    with (
        entered(town.internet, name),
        StaticHost().serving(SITE_PORT) as host,
        firefox(folder, link or host.url, FirefoxTab) as tab,
    ):
        yield tab
