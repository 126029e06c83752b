"""Whom the site contacts and when, and what it does about a bad invite, relay or connection."""

import ipaddress
import re
import signal
import sys
import time

import pytest

from netcore.link.words import WORDS, check_word
from tests.support.certificates import Authority, chromium_trusting
from tests.support.networks import RELAY
from tests.support.phones.house import entered
from tests.support.phones.player import play_together
from tests.support.processes import SHORT
from tests.support.sick_relays import CertifiedRelays
from tests.support.site.online import (
    PATIENT,
    change_link,
    from_more,
    leave,
    one_fair_game,
    saved_logs,
    settle_in,
    start_a_game,
    type_invite,
    until_stored,
    visit,
    words_in,
)
from tests.support.site.server import StaticHost

pytestmark = pytest.mark.timeout(600)

NOBODYS_WORDS = "-".join([*WORDS[:6], check_word(WORDS[:6])])
OTHER_RELAY = f"http://{RELAY}:3341"
IPV4, TCP, UDP, DNS, HOME_NETWORK = b"\x08\x00", 6, 17, 53, 10
CHROMIUMS_OWN = re.compile(rb"(google|googleapis|gstatic|gvt1)\x03com")
OUTAGE = 15_000  # milliseconds


def places_called(frames):
    """Where a machine at home has sent packets: each address and port, or each name looked up."""
    places = set()
    for frame in frames:
        if frame[12:14] == IPV4 and frame[23] in (TCP, UDP) and frame[26] == HOME_NETWORK:
            port = int.from_bytes(frame[36:38])
            if (frame[23], port) != (UDP, DNS):
                places.add((str(ipaddress.ip_address(frame[30:34])), port))
            elif not CHROMIUMS_OWN.search(name := frame[54:-5]):
                places.add(name)
    return places


def says(tab, text):
    tab.wait_until(lambda: text in tab.text, text)


def test_a_link_contacts_nothing_until_its_player_agrees_to_the_relay(town):
    device = town.device("bo")
    frames = town.internet.capture("bo", "eth0")
    town.internet.relay(3341)
    bait = f"{device.host.url}#{NOBODYS_WORDS}@{OTHER_RELAY}"

    def decline(relay=OTHER_RELAY):
        tab.fill(way="play")
        says(tab, f"through the relay {relay}")
        tab.answer("no")
        tab.wait_for("menu")

    tab = visit(device, bait)
    tab.fill(name="Bo", way="play")
    tab.wait_for("question")
    change_link(tab, bait)  # while it asks
    decline()
    change_link(tab, f"#{NOBODYS_WORDS}@https://relay.invalid")  # at the menu
    decline("https://relay.invalid")
    settle_in(tab, "Bo")
    tab.tap("settings")
    tab.wait_for("form")
    change_link(tab, bait)  # in a dialog
    decline()
    tab.play_bots("terrible")
    change_link(tab, bait)  # in a game
    says(tab, "once you have left here")
    until_stored(tab, "seats/")
    tab.reload()
    tab.wait_for("table")
    change_link(tab, bait)
    from_more(tab, "leave")
    tab.answer("leave")
    decline()
    assert not places_called(frames())
    assert {url for url in tab.contacted if not url.startswith(("data:", device.host.url))} == set()

    tab.host_a_room("terrible")
    says(tab, "online")
    change_link(tab, bait)  # in a room
    says(tab, "once you have left here")
    tab.pause(1000)
    assert places_called(frames()) == {(RELAY, 3340)}
    assert not any(NOBODYS_WORDS in path for path in device.host.asked)


def test_a_bad_invite_gets_its_cause_and_another_try(town):
    ada = town.terminal("Ada", "host", "--online", "--players", 3)
    invite = ada.event("invite")
    tab, words = settle_in(visit(town.device("bo")), "Bo"), words_in(invite["site"])

    change_link(tab, f"#{invite['invite']}")
    says(tab, "cannot use an invite of four words")
    tab.answer("again")
    for typed, cause in (
        (" ".join(words.split()[:4]), "A browser needs an invite of seven words"),
        (f"{words.rpartition(' ')[0]} zzyzx", "'zzyzx' is not an invite word"),
        (" ".join(WORDS[:7]), "not the one that the host has"),
    ):
        tab.fill(invite=typed)
        says(tab, cause)
    tab.fill(invite=NOBODYS_WORDS)
    says(tab, "Nobody is hosting with those words")
    tab.answer("again")
    tab.fill(invite=words)
    tab.wait_for("room")
    leave(tab)

    ada.kill()
    type_invite(tab, words)
    says(tab, "the host has gone")
    assert tab.offers("open")
    tab.answer("again")
    assert tab.wait_for("form")["fields"][0]["value"] == words


def test_a_relay_that_is_down_or_is_none_is_named_and_then_comes_back(town):
    town.relay.kill()
    host, guest = (settle_in(visit(town.device(name)), name) for name in ("Bo", "Cy"))
    link = host.host_a_room("terrible")
    type_invite(guest, words_in(link))
    for tab in (host, guest):
        says(tab, f"Nothing answers at {RELAY}")

    (empty := town.folder / "empty").mkdir()
    serving = ("-m", "http.server", "--bind", RELAY, "--directory", empty, 3340)
    other = town.internet.start("relay", sys.executable, *serving)
    says(host, f"Something answers at {RELAY}")
    guest.answer("again")
    guest.fill(way="play")
    says(guest, f"Something answers at {RELAY}")

    other.kill()
    other.wait(30)
    town.internet.relay()
    host.wait_until(lambda: host.shown["status"][0]["text"] == "online", "the relay")
    guest.answer("again")
    guest.fill(way="play")
    guest.wait_for("room")


def test_a_lost_link_a_restarted_relay_and_a_locked_phone_come_back_by_themselves(town):
    device = town.device("bo")
    ada = town.terminal("Ada", "host", "--online", "--players", 2, *SHORT, *PATIENT)
    tab = visit(device, ada.event("invite")["site"])
    tab.fill(name="Bo", way="play")
    tab.answer("yes")
    tab.play(lambda: tab.wanted)
    with device.cut_off():
        tab.pause(OUTAGE)
        says(tab, "Nothing answers")
    size = ada.log_size()
    tab.play(lambda: ada.log_size() > size and tab.wanted)

    town.relay.kill()
    town.relay.wait(30)
    town.internet.relay()
    size = ada.log_size()
    tab.play(lambda: ada.log_size() > size and tab.wanted)

    device.signal_renderers(signal.SIGSTOP)
    time.sleep(OUTAGE / 1000)
    device.signal_renderers(signal.SIGCONT)
    tab.play()
    theirs = ada.result()["log"]
    leave(tab)
    one_fair_game(town, theirs, *saved_logs(tab, device.folder))


def test_two_browsers_play_on_a_site_and_a_relay_that_have_tls(town):
    site, relay = "198.51.100.80", "198.51.100.101"
    relays = CertifiedRelays(town.internet, town.folder)
    url = relays.add(relay)
    town.internet.run("relay", f"ip addr add {site}/24 dev wan")
    Authority().certify(site, pem := town.folder / "site.pem")
    with entered(town.internet, "relay"):
        served = town.enter_context(StaticHost().serving_https(site, pem))
    trusted = [chromium_trusting(pem, town.folder / f"{relay}.pem")]
    bo, cy = (town.device(name, flags=trusted) for name in ("bo", "cy"))
    frames = town.internet.capture("cy", "eth0")
    host = settle_in(visit(bo, served.url), "Bo", url)
    link = host.host_a_room("terrible")
    assert link.startswith(f"https://{site}")
    guest = visit(cy, link)
    guest.follow_the_link("Cy")
    start_a_game(host, guest)
    play_together([host, guest])
    for tab in (host, guest):
        leave(tab)
    one_fair_game(town, *saved_logs(host, bo.folder), *saved_logs(guest, cy.folder))
    assert places_called(frames()) == {(site, 443), (relay, 443)}
