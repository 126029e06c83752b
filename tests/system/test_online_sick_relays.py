"""Four relays with certificates, of which the nearest is ill. `make soak` tries every illness."""

import pytest

from tests.support.sick_relays import FAR, four_relays

pytestmark = pytest.mark.usefixtures("cheap")


def host_at(relays, crowd, *arguments):
    hosting = ("host", "terrible", "--online", "--players", 2, *arguments)
    host = crowd.auto("Ada", *hosting, prefix=relays.on("Ada"))
    host.words = host.event("invite")["online_invite"]
    return host


def test_friends_meet_at_the_one_relay_that_works_and_link_directly(tmp_path, crowd):
    with four_relays(tmp_path, near="refuses") as relays:
        host = host_at(relays, crowd, "--auto-delay", 600)
        host.until_status("online")
        relays.make(FAR[0], "hangs")
        relays.make(FAR[1], "untrusted")
        guest = crowd.auto("Ben", "join", host.words, prefix=relays.on("Ben"))
        while not guest.event("link")["direct"]:  # the relay has told each their public address
            pass
