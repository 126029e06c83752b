"""Writes the fixtures of a new format version: python -m tests.support.make_fixtures FOLDER

Those of a released version are never written again.
"""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from netcore.client import flows
from netcore.client.scenes import Format, RoomScene, TableScene, ends_a_series
from netcore.link.invite import read_invite
from netcore.table.terms import Terms
from tests.support.sessions import ANY_PORT, ending, scene, someone


async def table(homes, terms, names, bots=0, **guest):
    how = flows.Hosting(len(names) + 1 + bots, bots, listen=ANY_PORT)
    host = someone(homes, "Ada", auto="normal").start(flows.host(terms, how))
    invite = next(iter((await scene(host, RoomScene)).invites))
    return [
        host,
        *(
            someone(homes, name, auto="normal", **guest).start(flows.join(read_invite(invite)))
            for name in names
        ),
    ]


async def keep(players, target):
    shutil.copy((await ending(players[0])).log, target)
    await asyncio.gather(*(player.close() for player in players))


async def saved_room(homes, target):
    """Its host's file, after a series of one game."""
    how = flows.Hosting(2, listen=ANY_PORT, series=Format.parse("first-to:1"), name="Friday")
    me = someone(homes, "Eve", auto="normal")
    host = me.start(flows.host(Terms("terrible"), how))
    invite = next(iter((await scene(host, RoomScene)).invites))
    players = [host, someone(homes, "Fay", auto="normal").start(flows.join(read_invite(invite)))]
    for player in players:
        await ending(player)
        player.go_back()
    await scene(host, RoomScene, ends_a_series)
    await asyncio.gather(*(player.close() for player in players))
    shutil.copy(*me.store.path.glob("rooms/*.room"), target)


async def main(homes, out):
    out.mkdir()
    await saved_room(homes, out / "friday.room")
    await keep(await table(homes, Terms(), ["Zoë"], bots=2), out / "boo.boolog")
    await keep(await table(homes, Terms("terrible"), ["山田"]), out / "terrible.boolog")

    players = await table(homes, Terms(grace=3), ["Zoë", "Ben", "Cy"])
    await scene(players[0], TableScene, lambda now: now.steps > 30)
    await players[2].close()
    await scene(players[0], TableScene, lambda now: now.view.game.out and now.steps > 70)
    await players[3].leave()
    await keep(players, out / "removal.boolog")

    # Both seats of a networked duel, in mid-game.
    shutil.rmtree(homes / "Ada" / "logs")
    players = await table(homes, Terms("terrible"), ["Dot"], auto_delay=0.3)
    await scene(players[0], TableScene, lambda now: now.steps > 16)
    await asyncio.gather(*(player.close() for player in players))
    for name in ("Ada", "Dot"):
        shutil.copytree(homes / name, out / "homes" / name, ignore=shutil.ignore_patterns("*.lock"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder), Path(sys.argv[1])))
