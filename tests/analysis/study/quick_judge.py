"""A stand-in for the search, for tests of what is around a review."""

from netcore.analysis.review.judge import Judgement
from netcore.catalog import analyst_for


def judge_at_once(_pool, job):
    """Stands in for `WorkerPool.do`: all chances are even, and every move is the best."""
    seats = len(job.view.game.standing())
    analyst = analyst_for(type(job.view.game))(job.view)
    findings = analyst.findings(job.played, None) if job.played else {}
    return Judgement((1 / seats,) * seats, job.played, job.played, 0.0, findings, job.excuse)
