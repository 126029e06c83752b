"""The program that judges choices for a review: a job in, a judgement out, until its input ends."""

import pickle
import sys
import traceback
from contextlib import suppress
from typing import NamedTuple

from netcore.analysis.review.judge import Excuse, Judgement, estimate, judge
from netcore.catalog import analyst_for
from netcore.games.base import Game, View
from netcore.games.needs import Move
from netcore.pieces import Pieces, finish


class Job(NamedTuple):
    """One choice to judge, or with no move, one position to estimate."""

    view: View[Game]
    played: Move | None
    excuse: Excuse | None = None

    def do(self) -> Judgement:
        return finish(self.in_pieces())

    def in_pieces(self) -> Pieces[Judgement]:
        analyst = analyst_for(type(self.view.game))
        assert analyst is not None
        study = analyst(self.view)
        return judge(study, self.played, self.excuse) if self.played else estimate(study)


def main() -> None:
    """A job that raises is answered with its traceback, as text."""
    with suppress(EOFError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                answer = job.do()
            except Exception:
                answer = traceback.format_exc()
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
