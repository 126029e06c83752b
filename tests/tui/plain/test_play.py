"""Line mode through the real command, in virtual time: scripts, and people at terminals."""

import re

import pytest

from netcore import Status, verify
from netcore.platform.home import Home
from netcore.storage import settings
from tests.tui.plain.in_process import InProcess
from tui.plain.conversation import LATE

CARD = r"Lay a card on a pile"
WINDOW = r"Shout Boo\?"


@pytest.fixture
def programs(tmp_path):
    with InProcess(tmp_path) as started:
        yield started


def reach(player, wanted):
    """Take the first choice until this question is asked."""
    while not re.search(wanted, question := player.expect(r"(?m)^(.*)\n  1\. ")[1]):
        player.type(1)
    return question


def test_a_script_plays_monster_boo_to_the_end(programs):
    player = programs.monsterboo("Ada", "play --bots 1 --option length=short")
    for _ in range(3_000):
        if player.expect(r"\n  1\. |Game over")[0] == "Game over":
            break
        player.type(1)
    assert player.finish() == 0
    report = verify(*programs.logs("Ada"))
    assert report.status is Status.FINISHED
    assert f"Game id: {report.game_id}\nFinal hash: {report.final_hash}\n" in player.text
    assert player.text.replace("\n", "").isprintable()


def test_a_script_can_shout_ask_for_help_and_change_its_mind(programs):
    player = programs.monsterboo("Ada", "play --bots 1 --plain")
    reach(player, CARD)
    player.type(
        "b", "1 more go", "\x1b[2J" * 2_000, "hint", "rules", "look", "who", "window x", "1", "0"
    )
    for pattern in (
        "nothing to shout Boo at",
        r"Type a number from 1 to \d",
        r"Type a number from 1 to \d",
        r"Hint: .* on the ",
        "Frederic Moyersoen",
        "The middle pile: ",
        r"Seat 2: Moth \(bot\)",
        "Give a number of seconds",
        "On which pile",
        CARD,
    ):
        player.expect(pattern)
    player.type("1 3")
    player.expect("You lay ")
    reach(player, WINDOW)
    player.type("Boo!")
    player.expect("You shout")
    assert "\x1b" not in player.text


def test_a_wrong_invite_fails_even_with_no_input(programs):
    _, invite = programs.host("--plain")
    words, place = invite.split("@")
    first, *rest = words.split("-")
    wrong = "-".join(["lantern" if first != "lantern" else "moth", *rest])
    guest = programs.monsterboo("Bob", f"join {wrong}@{place} --plain")
    guest.end_input()
    assert guest.finish() == 1
    assert "mistyped or expired" in guest.text


def test_the_lobby_with_chat_bots_and_a_spectator(programs):
    host, invite = programs.host("terrible --plain")
    host.type("bot brilliant", "bot easy", "bot", "remove moth")
    for pattern in (
        "A bot is easy, normal or",
        r"Moth \(bot\) is here",
        "no seat for",
        "Moth has gone",
    ):
        host.expect(pattern)
    watcher = programs.monsterboo("Cy", f"join {invite} --watch --plain")
    host.expect("1 watching")
    guest = programs.monsterboo("Zoë", f"join {invite} --plain")
    guest.type("say [b]hello\x1b[31m", "start")
    host.expect(re.escape("Chat from Zoë: [b]hello[31m"))
    guest.expect("Only the host can")
    host.type(1)
    players = (host, guest, watcher)
    assert len({each.expect(r"Check words.*: (.*)\n")[1] for each in players}) == 1
    guest.type("say good luck")
    host.expect("Chat from Zoë: good luck")
    guest.type("leave")
    host.expect("Zoë has left")
    host.type(1)
    assert [each.finish() for each in players] == [0, 0, 0]
    assert "Game over. Ada wins." in watcher.text
    assert "You hold" not in watcher.text


def test_a_player_who_is_left_alone_is_asked_what_to_do(programs):
    host, invite = programs.host("terrible --plain --players 2 --turn-clock 0 --grace 3")
    guest = programs.monsterboo("Bob", f"join {invite} --plain")
    guest.expect("Rock, paper or scissors")
    guest.kill()
    reach(host, "Rock")
    host.type(1)
    host.type(host.expect(r"your win, unless Bob comes back.\n.*\n  (\d)\. Stop")[1])
    assert host.finish() == 0
    assert "Game over. Your win, unless Bob comes back." in host.text and "Go on" not in host.text

    host = programs.monsterboo("Ada", f"room --plain --listen {invite.partition('@')[2]}")
    guest = programs.monsterboo("Bob", "room --plain")
    guest.expect("you owe Ada a move.*Type finish to play on")
    for each in (host, guest):
        each.type("calloff")
    host.expect("is called off")


def test_a_late_boo_does_not_land_on_the_next_question(programs):
    player = programs.monsterboo("Ada", "play --bots 1 --boo-window 0.2", terminal=True)
    for _ in range(10):
        lapsed = player.expect(rf"{WINDOW}|\n  1\. ")[0] != "\n  1. "
        if lapsed:
            player.expect(CARD)
            player.type(2)
            if player.expect("Too late|On which pile")[0] == "Too late":
                return
            player.type(1)
        else:
            programs.sleep(LATE)
            player.type("1 1")
        player.expect(r"\nYou ")
    pytest.fail(f"every late Boo picked a card:\n{player.text}")


def until_a_window(player):
    """All that is said from the play before it to the end of its question."""
    window = rf"(?m)^(.*lays a card.*\n.*{WINDOW}.*\n.*\n.*Boo!)"
    while not (asked := player.expect(rf"{window}|(?<!\))\n  1\. ")[1]):
        player.type("1 1")
    return asked


def test_a_boo_window_is_short_to_hear_and_long_enough_to_answer(programs):
    asked = until_a_window(programs.monsterboo("Ada", "play --bots 1", terminal=True))
    assert re.search(r"\n\d+ cards? at stake\. Shout Boo\? \(([6-9]|10) seconds\)", asked)
    assert asked.count("says") == 1


def test_a_boo_window_says_when_it_has_passed(programs):
    player = programs.monsterboo("Ada", "play --bots 1 --boo-window 0.5", terminal=True)
    until_a_window(player)
    assert player.expect(r"\n(.+)\n")[1] == "Time is up: you pass."


def test_a_person_can_have_longer_to_shout(programs):
    player = programs.monsterboo("Ada", "play --bots 1 --boo-window 0.2", terminal=True)
    player.expect("Type help")
    player.type("window 40")
    while not (asked := player.expect(rf"{WINDOW} \((\d\d) seconds|(?<!second\))\n  1\. ")[1]):
        programs.sleep(LATE)
        player.type("1 1")
    assert int(asked) <= 40 and "You have 40 seconds" in player.text
    player.type("b")
    player.expect("You shout|Too late")


def test_leaving_asks_first_and_a_rematch_keeps_the_score(programs):
    host, invite = programs.host("terrible --players 2", terminal=True)
    guest = programs.monsterboo("Bob", f"join {invite}", terminal=True)
    guest.expect("Rock, paper or scissors")
    guest.type("leave")
    guest.expect("Type leave again")
    assert "Bob has left" not in host.text
    guest.type("leave")
    assert guest.finish() == 0
    host.expect("Bob has left")
    host.type(1)
    host.expect(r"You win!(?s:.*)2\. Rematch")
    host.type("replay")
    host.expect("Ada wins")
    host.type("rematch")
    host.expect("You are in the room")
    host.type("who")
    host.expect(r"Number 1: Ada \(.*1 win\)")


def test_the_next_game_is_described_in_full(programs):
    host, _ = programs.host("boo --bots 1 --option flip=never", terminal=True)
    for game in (1, 2):
        host.type("start")
        while host.expect(f"{CARD}|{WINDOW}")[0] != CARD:
            pass
        assert host.text.count("\nMatch the shape.\n") == game
        host.type("resign", "resign")
        host.expect("What now")
        host.type("room")
        host.expect("Start when everyone is ready")


@pytest.mark.parametrize("answer", ["rematch", "room", "2"])
def test_the_question_after_a_game_closes_with_its_answer(programs, answer):
    host, invite = programs.host("terrible --players 2", terminal=True)
    guest = programs.monsterboo("Bob", f"join {invite}", terminal=True)
    guest.expect("Rock, paper or scissors")
    host.expect("Rock, paper or scissors")
    host.type("resign", "resign")
    guest.expect(r"What now\?\n  1\. Leave\n  2\. Rematch")
    programs.sleep(LATE)
    guest.type(answer, 1, "say still here")  # in one packet, as a slow link may bring them
    guest.expect("Chat from Bob: still here")
    host.expect("Chat from Bob: still here")


def test_the_menu_leads_to_a_game_and_then_to_its_replay(programs):
    player = programs.monsterboo("Ada", "--plain")
    player.type(6, 2, 3, "not an invite", 5, 1, 2, 1, "leave", 7, 1, 8)
    assert player.finish() == 0
    for pattern in (
        "unofficial",
        "An invite is seven words",
        "No game is saved",
        "Rock, paper or scissors",
        "You leave the table",
        r"1\. Terrible Monster with Moth",
        "Player left",
    ):
        player.expect(pattern)


def test_a_short_game_is_in_the_menu_and_the_room_can_change_its_length(programs):
    player = programs.monsterboo("Ada", "--plain")
    player.type(2, 3)
    player.expect(r"Next: Monster Boo \(short\)\.")
    player.type("game length=full")
    player.expect(r"Next: Monster Boo\. ")
    player.type("leave", 1, 3, 1, 1)
    player.expect(r"Monster Boo \(short\), with ")


def test_an_evening_of_people(programs):
    host, invite = programs.host("boo", terminal=True)
    guest = programs.monsterboo("Bob", f"join {invite}", terminal=True)
    host.expect("Bob is here")
    for typed, answer in (
        ("start", "Waiting for Bob to be ready"),
        ("game chess", "The games are boo and terrible"),
        ("game flip=sideways", "change it or leave it out"),
        ("game clock=soon", "takes a number of seconds"),
        ("series first-to", "takes a number from 1"),
        ("game terrible clock=0", r"Next: Terrible Monster\. No turn clock"),
        ("series first-to:1", "first to 1 win"),
        ("title Friday club", "now called: Friday club"),
    ):
        host.type(typed)
        host.expect(answer)
    guest.expect("Friday club")
    guest.type("ready")
    host.expect("Bob is ready")
    host.type("start")
    guest.expect("Starting in 5 seconds: Ada and Bob")
    guest.expect("scissors")
    guest.type("pause")
    host.expect("Bob has paused the game")
    guest.type("pause", "away")
    host.expect("A bot plays for Bob")
    guest.type("", "resign")
    guest.expect("Type resign again")
    guest.type("resign")
    for each in (guest, host):
        each.expect("What now")
        each.type("room")
        each.expect("Ada wins the series")
    host.type("leave")
    host.expect("Bob becomes the host")
    host.type("leave")
    guest.expect("You are the host now")
    guest.type("score")
    guest.expect("Standings: Ada 1 of 1 and Bob 0 of 1")


def test_the_ways_out_of_a_series_and_of_a_room(programs):
    host, invite = programs.host("terrible --series first-to:3", terminal=True)
    guest = programs.monsterboo("Bob", f"join {invite}", terminal=True)
    host.expect("Bob is new, let in by you")
    for who, typed, hearer, answer in (
        (guest, "block Ada", guest, "Type it again"),
        (guest, "block Ada", guest, "Ada is blocked"),
        (guest, "unblock Ada", guest, "Waiting for Ada to start"),
        (guest, "remove Ada", guest, "You cannot remove Ada"),
        (guest, "ready", host, "Bob is ready"),
        (host, "start", guest, "Starting in"),
        (guest, "series aside\nseries aside", host, "Bob put the series aside"),
        (host, "forfeit", host, "No game can be forfeited"),
        (guest, "series again", guest, "Starting in"),
        (guest, "series end", host, "Do you want to end the series early"),
        (host, "agree", guest, "The series has ended early"),
        (guest, "leave", guest, "To come back, run `monsterboo room`"),
    ):
        who.type(typed)
        hearer.expect(answer)


def test_scripts_play_a_series_to_its_end(programs):
    host, invite = programs.host("terrible --plain --players 2 --series winner-stays:2")
    guest = programs.monsterboo("Bob", f"join {invite} --plain")
    for _ in range(2):
        guest.expect("scissors")
        guest.type("resign")
    assert (host.finish(), guest.finish()) == (0, 0)
    assert all("Standings: Ada 2 of 2 and Bob 0 of 2" in each.text for each in (host, guest))


def test_taunts_are_listed_sent_by_number_and_can_be_muted(programs):
    player = programs.monsterboo("Ada", "play --bots 1 --plain")
    player.type("taunt", "taunt 7", "taunt 5")
    for pattern in ("taunt 5: Fear me!", "No taunt has that number", "Chat from Ada: Fear me!"):
        player.expect(pattern)
    player.type("mute", "taunt 2", "say brb")
    for pattern in ("Table talk is muted.\n", "Turn it on first", "Chat from Ada: brb"):
        player.expect(pattern)
    assert "Ada: Nooo!" not in player.text
    assert not settings.load(Home(programs.folder / "Ada"))[0].table_talk


def test_the_help_lists_what_is_on_offer_and_the_rest_says_why_not(programs):
    host, _ = programs.host("terrible --bots 1", terminal=True)
    for typed, answer in (
        ("hint", "Only a player in a game"),
        ("replay", "has to wait until a game is over"),
        ("help", r"leave: .*\nhelp: .*\nready: "),
        ("start", "scissors"),
        ("wait", "Nobody is away"),
        ("ready", "only in a room"),
        ("help", r"help: .*\nhint: .*\ncount: .*\npause: .*\naway: .*\nresign: .*\n(?!\w+:)"),
        ("resign\nresign", "What now"),
        ("help", r"count: .*\nroom: .*\nrematch: .*\nreplay: "),
    ):
        host.type(typed)
        host.expect(answer)
