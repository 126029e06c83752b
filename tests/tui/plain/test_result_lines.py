"""What a script reads at the end of a game, which is as it has always been."""

from tests.tui.plain.in_process import InProcess


def test_the_figures_and_the_verdict_are_as_scripts_know_them(tmp_path):
    with InProcess(tmp_path) as programs:
        player = programs.monsterboo("Ada", "play terrible --level easy")
        player.type(*[1] * 500)
        player.expect(
            r"\nGame over\. .*\nAda: plays \d+, counters \d+, breaks \d+, monsters \d+, "
            r"damage \d+, wins \d\.\n(.*\n){3}All \d+ steps verified\.\nGame id: "
        )
