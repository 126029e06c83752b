"""The program that judges choices for a review: a job in, a judgement out, until its input ends."""

import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from netcore.catalog import analyst_for
from netcore.games.base import Game, View
from netcore.games.needs import Move
from netcore.review.judge import Judgement, estimate, judge


class Job(NamedTuple):
    view: View[Game]
    names: Sequence[str]
    played: Move | None
    excuse: str = ""

    def do(self) -> Judgement:
        analyst = analyst_for(type(self.view.game))
        assert analyst is not None
        study = analyst(self.view, self.names)
        return judge(study, self.played, self.excuse) if self.played else estimate(study)


def main() -> None:
    with suppress(EOFError):
        while True:
            pickle.dump(pickle.load(sys.stdin.buffer).do(), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
