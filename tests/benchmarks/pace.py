"""How long a player who presses nothing waits for their turn, against five bots."""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from statistics import mean, median
from time import monotonic

from netcore.client import flows
from netcore.client.scenes import TableScene
from netcore.games.boo.events import Shouted
from netcore.pace import PACES
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.sessions import someone

GAMES = 10  # of each pace, side by side, since each is mostly waiting
APART = 2.0  # seconds, so that their deals do not hold each other up


async def waits(home: Path, pace: str, delay: float) -> list[tuple[float, bool]]:
    """From each play to the next, and whether a Boo came between."""
    await asyncio.sleep(delay)
    me = someone(home, "Ada", pace=pace)
    terms = Terms(window=PACES[pace].window, turn_clock=0)
    game, bot = me.start(flows.play(terms, 5, "normal")), bot_for("boo", "normal", Random())
    found, last, answered = [], None, None
    async for scene in game.scenes():
        if not isinstance(scene, TableScene):
            continue
        if scene.ending:
            await game.close()
        elif scene.ask and scene.ask.step != answered and scene.view.prompt.topic != "boo":
            answered, history = scene.ask.step, scene.view.history
            if scene.view.prompt.topic == "play":
                if last:
                    shouted = any(isinstance(event, Shouted) for event in history[last[1] :])
                    found.append((monotonic() - last[0], shouted))
                last = monotonic(), len(history)
            game.move(answered, bot.choose(scene.view))
    return found


async def measure(home: Path) -> None:
    for pace, target in (("normal", 17), ("fast", 9)):
        games = (waits(home / f"{pace}{n}", pace, n * APART) for n in range(GAMES))
        found = [wait for game in await asyncio.gather(*games) for wait in game]
        every, quiet = [wait for wait, _ in found], [wait for wait, boo in found if not boo]
        print(
            f"Between turns at the {pace} pace, {len(every)} of them: mean {mean(every):.1f} s, "
            f"median {median(every):.1f}, longest {max(every):.1f}; with no Boo between, "
            f"{max(quiet, default=0):.1f} at most (target {target})"
        )


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder)))


if __name__ == "__main__":
    run()
