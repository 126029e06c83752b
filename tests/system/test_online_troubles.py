"""What a player is told when going online fails."""

import pytest

from tests.support.networks import (
    NO_UDP,
    RELAY,
    RELAY_URL,
    Internet,
    why_no_internet,
    why_no_slow_cable,
)
from tests.support.processes import LOOPBACK, PATIENCE, assert_one_finished_game, patched, run
from tests.support.troubles import MUTE_URL, WORDS, join_in_vain

AUTO = ("--auto", "easy")


def test_each_trouble_has_its_own_sentence(internet, crowd):
    expected = {
        "the host has gone": "the host has gone",
        "no network": "no internet here",
        "a dead line": "no internet here",
        "a dead line, own relay": f"Nothing answers at {RELAY}",
        "a mute relay": "says nothing",
        "no relay there": "are refused",
    }
    for trouble, guest in join_in_vain(internet, crowd).items():
        assert guest.popen.wait(PATIENCE) == 1
        notice, *_, sentence = guest.popen.stderr.read().splitlines()
        assert "players see your address" in notice
        assert expected[trouble] in sentence and "mistyped" not in sentence, trouble


def test_a_host_who_cannot_get_online_says_so_and_keeps_the_lan_invite(internet, crowd):
    internet.tool("relay", "mute", RELAY, 3341)
    internet.home("Ada", others=["Ben"])
    hosting = ("host", "terrible", "--relay", MUTE_URL, "--players", 2)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada"))
    invite = host.event("invite")["invite"]
    going, failed = host.event("online"), host.event("online")
    assert (going["status"], failed["status"]) == ("going online", "offline")
    assert "says nothing" in failed["problem"]
    guest = crowd.auto("Ben", "join", invite, prefix=internet.on("Ben"))
    assert_one_finished_game([host, guest])


@pytest.mark.parametrize(
    "arguments",
    [
        ("host", "--online", "--players", 2),
        ("host", "--relay", RELAY_URL, "--players", 2),
        ("join", WORDS),
        ("join", "--watch", WORDS),
        ("join", "--online", "owl-owl-owl-owl@127.0.0.1"),
    ],
    ids=["--online", "--relay", "words", "watching", "a guest's --online"],
)
def test_loopback_and_online_together_are_a_usage_error(tmp_path, arguments):
    done = run(tmp_path, *arguments, *LOOPBACK, *AUTO)
    assert done.returncode == 2 and "cannot go online" in done.stderr


def test_a_slip_in_the_relays_never_means_the_public_ones(internet, tmp_path):
    prefix = internet.on(internet.machine("bare"), "relay.example.org")
    done = run(tmp_path, "join", WORDS, *AUTO, prefix=prefix)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("In MONSTERBOO_RELAYS, 'relay.example.org' is not a relay's URL")


def test_where_iroh_has_no_build_online_says_what_to_use(network, tmp_path):
    without = patched("sys.modules['iroh'] = None")
    prefix = (*network.inside(network.machine("bare")), *without)
    done = run(tmp_path, "host", "--online", "--players", 2, *AUTO, prefix=prefix)
    assert (done.returncode, done.stdout) == (1, "")
    assert "no build for this system" in done.stderr and "--relay HOST:PORT" in done.stderr


@pytest.mark.parametrize("online", [False, True], ids=["transit", "online"])
def test_five_guests_at_once_are_seated_with_600_ms_to_the_relay(tmp_path, crowd, online):
    if reason := why_no_internet() or why_no_slow_cable():
        pytest.skip(reason)
    with Internet(tmp_path, delay=0.3) as slow:
        slow.home("Ada", NO_UDP)
        slow.home("Ben", NO_UDP)
        relay = RELAY_URL if online else crowd.relay(RELAY, slow.inside("relay")).address
        if online:
            slow.relay()
        host = crowd.auto("Ada", "host", "--relay", relay, "--players", 6, prefix=slow.on("Ada"))
        invite = host.event("invite")["online_invite" if online else "invite"]
        guests = [crowd.auto(f"Guest{n}", "join", invite, prefix=slow.on("Ben")) for n in range(5)]
        assert {guest.event("started")["seat"] for guest in guests} == {1, 2, 3, 4, 5}
