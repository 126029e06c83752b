"""Whole games from seven words, behind routers of our own, through the real iroh relay."""

import re
import time

import pytest

from netcore.link.online_keys import seat_key_online
from netcore.platform.home import Home
from netcore.storage.seat import saved_seats
from tests.support import processes
from tests.support.networks import NO_UDP, PLAIN, RELAY, RELAY_URL, SYMMETRIC
from tests.support.processes import (
    LOOPBACK,
    PATIENCE,
    SHORT,
    assert_one_finished_game,
    environment,
    patched,
    run,
    wait_until,
)
from tests.support.sessions import online_key_of
from tests.tui.ssh.client import Clients, needs_openssh

pytestmark = pytest.mark.usefixtures("cheap")

NAMES = ("Ada", "Ben", "Cy", "Dot", "Eve", "Fay")
UNHURRIED = ("--auto-delay", 1)  # so that the game is still on when something happens to it


def table(internet, crowd, routers, *arguments, relays=RELAY_URL):
    """A host and its guests, each in a home of their own."""
    names = NAMES[: len(routers)]
    for name, router in zip(names, routers, strict=True):
        internet.home(name, router)
    hosting = ("host", "--online", "--players", len(names), *arguments)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada", relays))
    words = host.event("invite")["online_invite"].split("-")
    assert len(words) == 7
    return [
        host,
        *(crowd.auto(n, "join", *words, prefix=internet.on(n, relays)) for n in names[1:]),
    ]


def until_under_way(player):
    """The deal is as good as done."""
    wait_until(lambda: player.log_size() > 35_000)


def play_to_the_end(*players):
    """Each answers the questions of the next duel, and of no menu before it.

    They attack when they can, since two who always take the first choice pass for 200 turns.
    """
    for player in players:
        player.expect("Terrible Monster, with")
    playing, asked_at = list(players), time.monotonic()
    while playing:
        assert time.monotonic() < asked_at + PATIENCE, playing[0].text[-2000:]
        for player in playing:
            if not (found := player.comes(r"Final hash|\n  1\. .*(\n  \d+\. .*)*", 0.01)):
                continue
            asked_at = time.monotonic()
            if found[0] == "Final hash":
                playing.remove(player)
            else:
                attack = re.search(r"(\d+)\. Play (Cute Beast|Fireball)", found[0])
                player.type(attack[1] if attack else 1)


@pytest.fixture
def people(internet, tmp_path):
    """Starts players in line mode."""
    with Clients(tmp_path) as programs:

        def start(name, arguments, machine=None):
            command = [*internet.on(machine or name), *processes.COMMAND, *arguments.split()]
            named = ["--name", name] * (arguments != "--plain")
            return programs.start([*command, *named], environment(tmp_path / name), (80, 24))

        start.programs = programs
        yield start


def finish_a_game_with_four_relays(internet, crowd, routers, *arguments):
    """The last player's router must pass no UDP."""
    ports = range(3340, 3344)
    for port in ports:
        internet.relay(port)
    relays = ",".join(f"http://{RELAY}:{port}" for port in ports)
    players = table(internet, crowd, routers, *SHORT, *arguments, relays=relays)
    linked = set()
    while len(linked) < len(players) - 1:
        link = players[-1].event("link")
        assert link["direct"] is False
        linked.add(link["seat"])
    assert assert_one_finished_game(players)["removed"] == []


def test_three_behind_three_kinds_of_router_finish_a_game_with_four_relays(internet, crowd):
    finish_a_game_with_four_relays(internet, crowd, (PLAIN, SYMMETRIC, NO_UDP), *UNHURRIED)


def test_plain_routers_give_a_direct_link_that_outlives_the_relay(internet, crowd):
    relay = internet.relay()
    public = [internet.home(name) for name in ("Ada", "Ben")]
    hosting = ("host", "terrible", "--relay", RELAY_URL, "--players", 2, "--advertise", public[0])
    host = crowd.auto("Ada", *hosting, *UNHURRIED, prefix=internet.on("Ada", relays=""))
    invite = host.event("invite")["online_invite"]
    assert invite.endswith(f"@{RELAY_URL}")
    guest = crowd.auto(
        "Ben", "join", invite, "--advertise", public[1], prefix=internet.on("Ben", relays="")
    )
    for player in (host, guest):
        while not player.event("link")["direct"]:
            pass
    relay.kill()
    assert not host.said("result")
    assert assert_one_finished_game([host, guest])["removed"] == []


def test_a_link_to_the_site_names_the_hosts_relay_and_joins_a_terminal(internet, crowd, tmp_path):
    internet.relay()
    for name in ("Ada", "Ben"):
        internet.home(name)
    (tmp_path / "Ada").mkdir()
    (tmp_path / "Ada" / "settings.toml").write_text('site = "Magic-Owl.example/join/index.html"')
    hosting = ("host", "terrible", "--online", "--players", 2)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada", RELAY_URL))
    invite = host.event("invite")
    link = f"https://magic-owl.example/join/#{invite['online_invite']}@{RELAY_URL}"
    assert invite["site"] == link
    assert f"{RELAY_URL} is not https" in host.popen.stderr.buffer.read1().decode()
    guest = crowd.auto("Ben", "join", link, prefix=internet.on("Ben", relays=""))
    assert_one_finished_game([host, guest])


def test_everyone_is_killed_and_resumes_from_a_new_network(internet, crowd):
    internet.relay()
    players = table(internet, crowd, (PLAIN, SYMMETRIC, NO_UDP), *SHORT, "--auto-delay", 600)
    until_under_way(players[2])
    for player in players:
        player.kill()
    confined = crowd.auto("Cy", "resume", *LOOPBACK, prefix=internet.on("Cy"))
    confined.event("started")
    assert not confined.said("online"), "loopback overrides the saved choice"
    confined.kill()
    moved = []
    for name, where in zip(NAMES, ((), (), ("--listen", "0.0.0.0")), strict=False):
        internet.home(f"{name}2")
        moved.append(crowd.auto(name, "resume", *where, prefix=internet.on(f"{name}2", relays="")))
    words = players[0].said("invite")["online_invite"]
    moved.append(crowd.auto("Dot", "join", words, "--watch", prefix=internet.on("Ben")))
    assert assert_one_finished_game(moved)["removed"] == []


def test_a_restart_of_the_relay_only_pauses_a_relayed_game(internet, crowd):
    relay = internet.relay()
    players = table(internet, crowd, (NO_UDP, NO_UDP), "terrible", *UNHURRIED)
    players[0].event("link")
    relay.kill()
    players[0].until_status("offline")
    internet.relay()
    assert assert_one_finished_game(players)["removed"] == []


def test_the_host_can_vanish_and_a_neighbour_who_went_online_plays_on(internet, crowd):
    internet.relay(3341)
    relays = f"{RELAY_URL},http://{RELAY}:3341"  # the first is down
    internet.home("Ada", others=["Ben"])
    internet.home("Cy", SYMMETRIC)
    hosting = ("host", "--online", "--players", 3, "--grace", 5, *SHORT, "--auto-delay", 600)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada", relays))
    invites = host.event("invite")
    guests = [
        crowd.auto("Ben", "join", invites["invite"], "--online", prefix=internet.on("Ben", relays)),
        crowd.auto("Cy", "join", invites["online_invite"], prefix=internet.on("Cy", relays)),
    ]
    until_under_way(guests[1])
    host.kill()
    assert [gone["name"] for gone in assert_one_finished_game(guests)["removed"]] == ["Ada"]


@needs_openssh
@pytest.mark.usefixtures("real_cryptography")
def test_a_neighbour_a_door_guest_and_a_spectator_share_an_online_table(internet, crowd, people):
    internet.relay()
    internet.home("Ada", others=["Ben"])
    internet.home("Cy", others=["Dot"])
    hosting = ("host", "--online", "--players", 4, "--ssh", 0, "--boo-window", 0.1, *SHORT)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada"))
    ways = host.event("invite")
    guests = [
        crowd.auto("Ben", "join", ways["invite"], prefix=internet.on("Ben")),
        crowd.auto("Cy", "join", ways["online_invite"], prefix=internet.on("Cy")),
        crowd.auto("Dot", "join", ways["online_invite"], "--watch", prefix=internet.on("Dot")),
    ]
    guests[2].until_status("online")
    clients = people.programs
    clients.port, clients.words = ways["ssh"].split()[2], ways["invite"].partition("@")[0]
    clients.ssh("Eve", prefix=internet.inside("Ada")).say_yes()

    report = assert_one_finished_game([host, *guests])

    assert sorted(player["name"] for player in report["players"]) == ["Ada", "Ben", "Cy", "Eve"]
    assert not guests[0].said("online"), "that is each player's own choice"


def test_the_relay_sees_no_name_chat_or_word_of_a_game_and_its_rematch(internet, people):
    internet.relay()
    for name in ("Ada", "Ben"):
        internet.home(name, NO_UDP)
    frames = internet.capture("relay", "wan")
    host = people("Wilhelmina", "host terrible --plain", "Ada")
    host.expect("Type online for friends anywhere")
    host.type("online", "online")
    words = host.expect(r"monsterboo join ((\w+-){6}\w+)\n")[1]
    guest = people("Bartholomew", f"join {words} --plain", "Ben")
    guest.expect("players see your address")
    guest.expect("Waiting for Wilhelmina to start")
    guest.type("ready")
    host.expect("Bartholomew is ready")
    guest.type("say for friends in the room")
    host.expect("Chat from Bartholomew: for friends")
    host.type("start")
    guest.expect("Starting")
    play_to_the_end(host, guest)
    guest.type("say for friends at the table")
    host.expect("Chat from Bartholomew: for friends")
    for player in (guest, host):
        player.type("rematch")
    guest.expect("Terrible Monster, with")
    wait_until(lambda: any(player.comes(r"\n  1\. ", 0.01) for player in (host, guest)))
    wait_until(lambda: guest.type("who") or guest.comes(r"Wilhelmina .*relayed \d+ ms", 1))

    traffic = b"\n".join(frames()).replace(b"101 Switching", b"")  # HTTP's, and "witch" is a word
    assert len(traffic) > 10_000
    words = words.split("-")
    # Short words turn up in random bytes by chance, so those are sought beside their neighbours.
    telling = [w for w in words if len(w) > 4] + ["-".join(words[i : i + 2]) for i in range(6)]
    for secret in ("Wilhelmina", "Bartholomew", "for friends", *telling):
        assert secret.encode() not in traffic


def test_line_modes_menu_asks_once_and_takes_a_words_first_letters(internet, people):
    internet.relay()
    for name in ("Ada", "Ben"):
        internet.home(name)
    host, guest = (people(name, "--plain") for name in ("Ada", "Ben"))
    for answer in ("2", ""):  # anywhere; then, as last time
        host.expect("What would you like")
        host.type(2, 2)
        host.expect("players see your address")
        host.type(answer, *["Ada"] * bool(answer))
        words = host.expect(r"join ((\w+-){6}\w+)\n")[1].split("-")
        host.expect("You are online")
        if answer:
            host.type("leave")
    guest.type(3, " ".join(words[1:]))
    guest.expect("7 words, not 6")
    guest.type(" ".join(word[:4] for word in words), "Ben")
    host.expect("Ben is here")


def test_without_going_online_nothing_leaves_the_home(internet, crowd):
    internet.relay()
    internet.home("Ada", others=["Ben"])
    frames = internet.capture("rAda", "wan")
    for name in ("Ada", "Ben"):
        Home(crowd.folder / name).prepare()
        Home(crowd.folder / name).save("settings.toml", b"online = true")
    on = {name: {"prefix": internet.on(name)} for name in ("Ada", "Ben")}

    crowd.auto("Ada", "play", "terrible", **on["Ada"]).result()
    host = crowd.auto("Ada", "host", "terrible", "--players", 2, **on["Ada"])
    guest = crowd.auto("Ben", "join", host.event("invite")["invite"], **on["Ben"])
    assert_one_finished_game([host, guest])

    def packets():  # IPv4, which is all that the router passes on
        return [frame for frame in frames() if frame[12:14] == b"\x08\x00"]

    assert packets() == []
    online = crowd.auto("Ada", "host", "--online", "--players", 2, **on["Ada"])
    online.until_status("online")
    assert packets(), "the capture would have shown it"


def test_someone_who_has_the_seven_words_cannot_pass_for_the_host(internet, crowd):
    internet.relay()
    for name in ("Ada", "Ben", "Mal"):
        internet.home(name)
    hosting = ("host", "terrible", "--online", "--players", 2)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada"))
    words = host.event("invite")["online_invite"]
    host.kill()  # so that only the impostor can answer
    takes_them = patched(
        "import asyncio, netcore.link.invite_key as keys; "
        f"keys.words_of = lambda *_: asyncio.sleep(0, {words!r})"
    )
    impostor = crowd.auto("Mal", *hosting, prefix=(*internet.on("Mal"), *takes_them))
    assert impostor.event("invite")["online_invite"] == words
    impostor.until_status("online")

    for how in ((), ("--watch",)):
        joining = ("join", words, "--auto", "easy", *how)
        guest = run(crowd.folder / "Ben", *joining, prefix=internet.on("Ben"))
        assert (guest.returncode, "posing as its host" in guest.stderr) == (1, True), guest.stdout
    assert not impostor.said("started")


def test_strangers_with_ever_new_keys_lock_no_seated_player_out(internet, crowd):
    internet.relay()
    internet.home("Mal")
    for name in ("Ada", "Ben"):
        internet.home(name, NO_UDP)
    burst = 24
    a_fifth_of_the_limit = patched(
        f"import netcore.platform.online.endpoint as e; e.STRANGER_CALLS = e.Rate(1, {burst})"
    )
    hosting = ("host", "terrible", "--online", "--players", 2, *UNHURRIED)
    host = crowd.auto("Ada", *hosting, prefix=(*internet.on("Ada"), *a_fifth_of_the_limit))
    words = host.event("invite")["online_invite"]
    guest = crowd.auto("Ben", "join", words, prefix=internet.on("Ben"))
    host.event("link")
    guest.kill()
    ((_, seating),) = saved_seats(Home(host.home))
    keys = (online_key_of(words).hex(), seat_key_online(seating.keys[0]).hex())
    flood = internet.strangers("Mal", burst, *keys)
    tally = flood.stdout.readline()
    assert re.fullmatch(r"[1-9]\d* reached the invite, 0 got in, 0 reached the seat\n", tally)

    back = crowd.auto("Ben", "resume", prefix=internet.on("Ben"))

    back.event("link")
    assert flood.poll() is None
    flood.kill()
    assert assert_one_finished_game([host, back])["removed"] == []
