"""Outages between real processes that take too long for `make test`. `make soak` runs them."""

import signal
import time

from tests.support.processes import LOOPBACK, assert_one_finished_game, wait_until

GRACE = 12


def test_three_who_lose_their_relay_for_longer_than_the_grace_time_all_play_on(crowd):
    relay = crowd.relay()
    players = crowd.table(3, "--relay", relay.address, "--grace", GRACE, "--auto-delay", 0.05)
    wait_until(lambda: players[0].log_size() > 50_000)
    relay.kill()
    time.sleep(GRACE + 1)
    players[2].popen.send_signal(signal.SIGSTOP)  # so that it is the last to link again
    crowd.relay(relay.address)
    time.sleep(GRACE / 2)
    players[2].popen.send_signal(signal.SIGCONT)
    assert assert_one_finished_game(players)["removed"] == []


def test_one_of_five_crashes_and_another_sleeps_just_before_the_vote(crowd):
    *awake, crashed, sleeper = crowd.table(5, *LOOPBACK, "--grace", GRACE, "--auto-delay", 0.05)
    wait_until(lambda: crashed.log_size() > 80_000)
    crashed.kill()
    time.sleep(GRACE - 3)
    sleeper.popen.send_signal(signal.SIGSTOP)
    removed = assert_one_finished_game(awake)["removed"]
    assert {each["name"] for each in removed} == {"Dot", "Eve"}
