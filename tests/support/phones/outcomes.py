"""What a host's own log says of a game that phones have played."""

import json

from tests.support.processes import run_here, verify


def finished_game(house, host, name="Ada"):
    """Wait for the result of a host with --auto. Give its log's report, verified, and events."""
    log = json.loads(host.expect(r'\{"event": "result".*\n')[0])["log"]
    code, (report,) = verify(home := house.folder / name, log)
    assert (code, report["status"]) == (0, "finished")
    lines = run_here(home, "replay", "--json", log).stdout.splitlines()
    return report, [json.loads(line) for line in lines]


def assert_shows_the_winner(player, name, report):
    shown = player.wait_for("result")
    headline = "You win" if report["winner"] == name else f"{report['winner']} wins"
    assert shown["winner"] == report["winner_seat"]
    player.wait_until(lambda: headline in player.text, headline)
