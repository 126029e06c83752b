"""Stand-ins for `WorkerPool.do`, for tests of what is around a review. They make no search."""

from random import Random

from netcore.analysis.review.analyst import options
from netcore.analysis.review.judge import Judgement
from netcore.analysis.review.terrible.analyst import Risk
from netcore.catalog import analyst_for
from netcore.games.terrible import Kind

LOSSES = (0.0, 0.0, 0.01, 0.05, 0.12, 0.3)  # so every grade


def judge_at_once(_pool, job):
    """All chances are even, and every move is the best."""
    seats = len(job.view.game.standing())
    analyst = analyst_for(type(job.view.game))(job.view)
    findings = analyst.findings(job.played, None) if job.played else {}
    return Judgement((1 / seats,) * seats, job.played, job.played, 0.0, findings, job.excuse)


def judge_by_lot(pool, job):
    """The chances swing, and most moves have a fault, with the longest kind of reason."""
    even, rng = judge_at_once(pool, job), Random(len(job.view.history))
    shares = [rng.random() for _ in even.chances]
    chances, loss = tuple(share / sum(shares) for share in shares), rng.choice(LOSSES)
    if not (job.played and loss) or job.excuse:
        return Judgement(chances, job.played, job.played, 0.0, even.findings, job.excuse, True)
    best = rng.choice([move for move in options(job.view) if move != job.played])
    risk = Risk(Kind.TERRIBLE_MONSTER, 20, 32)._asdict()
    return Judgement(chances, job.played, best, loss, risk | even.findings)
