"""What must be true of any screen of any page, the replay's too."""

from functools import cache
from pathlib import Path

from tests.support.processes import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
LAYOUT = Path(__file__).with_name("layout_faults.js")

_RUN_AXE = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
_SETTLE = """async () => {
  const short = document.getAnimations().filter((a) => a.effect.getComputedTiming().endTime < 2000);
  await Promise.allSettled(short.map((animation) => animation.finished));
}"""


@cache
def _source(path):
    return path.read_text(encoding="utf-8")


def layout_faults(page):
    page.evaluate(_SETTLE)
    return page.evaluate(_source(LAYOUT))


def axe_faults(page):
    """The debugger brings axe in, so the page's own policy stays in force."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_source(AXE)} }}")
    return page.evaluate(_RUN_AXE)


def check(page):
    faults = layout_faults(page) + axe_faults(page)
    assert not faults, "\n".join(faults)
