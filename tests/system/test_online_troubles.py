"""What a player is told when going online fails."""

import json

import pytest

from tests.support.networks import (
    NO_UDP,
    RELAY,
    RELAY_URL,
    Internet,
    why_no_internet,
    why_no_slow_cable,
)
from tests.support.processes import (
    LOOPBACK,
    PATIENCE,
    assert_one_finished_game,
    patched,
    run,
    run_here,
)
from tests.support.sick_relays import FAR
from tests.support.troubles import MUTE_URL, WORDS, call_sick_relays, join_in_vain

pytestmark = pytest.mark.usefixtures("cheap")

AUTO = ("--auto", "easy")
# The cause; a way round for a relay of the player's own; and one for the public relays.
OF_SICK_RELAYS = {
    "refuses": ("too old: upgrade", "ask whoever runs", "another network"),
    "untrusted": ("not trusted. An office proxy", "another network", "upgrade"),
    "a slow clock": ("says that today is", "If the clock is wrong", "If the clock is wrong"),
    "a web page": ("sign-in page", "Check the relay's URL", "Sign in"),
    "no TLS": ("Something else answers", "Check the relay's URL", "another network"),
    "hangs": ("says nothing", "another relay", "another network"),
    "closed": ("are refused", "check that a relay runs", "office proxy"),
    "each its own way": ("turned away", f"by {FAR[0]}. ", "upgrade"),
}


def test_each_trouble_has_its_own_sentence(internet, crowd, tmp_path):
    """All at once, since each takes ten seconds of waiting."""
    expected = {
        "the host has gone": "the host has gone",
        "no network": "no internet here",
        "a dead line": "Check your connection; behind an office proxy, try another network",
        "a dead line, own relay": f"Nothing answers at {RELAY}",
        "a mute relay": "says nothing",
        "no relay there": "are refused",
        "too old": "may be too old: upgrade",
    }
    guests = join_in_vain(internet, crowd)
    caller, too_old = call_sick_relays(internet, tmp_path)
    guests["too old"] = crowd.auto("old", "join", WORDS, prefix=too_old)
    for trouble, guest in guests.items():
        assert guest.popen.wait(PATIENCE) == 1
        notice, *_, sentence = guest.popen.stderr.read().splitlines()
        assert "players see your address" in notice
        assert expected[trouble] in sentence and "mistyped" not in sentence, trouble
    told = json.loads(caller.communicate(timeout=PATIENCE)[0])
    assert told.keys() == OF_SICK_RELAYS.keys()
    for ill, (cause, step, public_step) in OF_SICK_RELAYS.items():
        own, public = told[ill]
        assert cause in own and step in own and "198.51.100." in own, own
        assert cause in public and public_step in public and "198.51.100." not in public, public


def test_a_host_who_cannot_get_online_says_so_and_keeps_the_lan_invite(internet, crowd):
    internet.tool("relay", "mute", RELAY, 3341)
    internet.home("Ada", others=["Ben"])
    hosting = ("host", "terrible", "--relay", MUTE_URL, "--players", 2)
    sooner = patched(
        "from netcore.platform.online import diagnosis as d; d.PROBE_TIMEOUT = 0.1; "
        "from netcore.link import online; online.SLOW = 0.1"
    )
    host = crowd.auto("Ada", *hosting, prefix=(*internet.on("Ada"), *sooner))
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
    done = run_here(tmp_path, *arguments, *LOOPBACK, *AUTO)
    assert done.returncode == 2 and "cannot go online" in done.stderr


def test_a_slip_in_the_relays_never_means_the_public_ones(internet, tmp_path):
    prefix = internet.on(internet.machine("bare"), "relay.example.org")
    done = run(tmp_path, "join", WORDS, *AUTO, prefix=prefix)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("In MONSTERBOO_RELAYS: 'relay.example.org' is not a")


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
