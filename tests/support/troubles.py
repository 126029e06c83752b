"""The ways in which going online fails, each on a machine of its own."""

import asyncio
import json
import sys

from netcore.address import RelayUrl
from netcore.link.invite import OnlineInvite
from netcore.link.online import Online
from netcore.link.refusals import Offline
from netcore.platform.threads import ThreadWorkers
from tests.support.networks import DEAD, RELAY, RELAY_URL
from tests.support.processes import patched
from tests.support.sick_relays import FAR, NEAR, CertifiedRelays

WORDS = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
MUTE_URL = f"http://{RELAY}:3341"
CLOSED_URL = f"http://{RELAY}:3342"
# Our own relay stands in for the public ones.
AS_PUBLIC = (
    "from netcore.platform.online import transport as t; "
    f"t.IrohTransport.public_relays = lambda _: t.RelayUrl.parse_list('{RELAY_URL}')"
)
NO_NAMES = (
    "import socket, netcore.platform.tcp as tcp; tcp.is_ip = lambda _: False; "
    "tcp.resolve = lambda _: socket.getaddrinfo('no name', 0, flags=socket.AI_NUMERICHOST)"
)


def join_in_vain(internet, crowd):
    """Starts a guest for each trouble, and gives them by its name."""
    internet.relay()
    internet.tool("relay", "mute", RELAY, 3341)
    internet.home("home")
    internet.home("dead", DEAD)
    internet.machine("bare")
    troubles = {
        "the host has gone": internet.on("home"),
        "no network": (*internet.on("bare", relays=""), *patched(f"{AS_PUBLIC}; {NO_NAMES}")),
        "a dead line": (*internet.on("dead", relays=""), *patched(AS_PUBLIC)),
        "a dead line, own relay": internet.on("dead"),
        "a mute relay": internet.on("home", MUTE_URL),
        "no relay there": internet.on("home", CLOSED_URL),
    }
    invite = OnlineInvite(WORDS)
    return {
        trouble: crowd.auto(str(number), "join", invite, prefix=prefix)
        for number, (trouble, prefix) in enumerate(troubles.items())
    }


def call_sick_relays(internet, folder):
    """After `join_in_vain`. One process calls each, as its own relay and as a public one.
    Gives that, and what to put before a command that is too old for a healthy relay."""
    relays = CertifiedRelays(internet, folder)
    healthy = relays.add(NEAR)
    refusing, untrusted, early = map(relays.add, FAR, ("refuses", "untrusted", "early"))
    cases = {
        "refuses": refusing,
        "untrusted": untrusted,
        "a slow clock": early,
        "a web page": healthy.replace("https", "http"),  # iroh-relay serves no relay there
        "no TLS": RELAY_URL.replace("http", "https"),
        "hangs": MUTE_URL.replace("http", "https"),
        "closed": CLOSED_URL,
        "each its own way": f"{MUTE_URL},{early},{refusing},{CLOSED_URL}",
    }
    program = (sys.executable, "-m", __name__, json.dumps(cases))
    caller = internet.start("home", *relays.on("home"), *program)
    return caller, relays.on("home", NEAR, too_old=True)


async def _print_sentences(cases):
    from netcore.platform.online.transport import IrohTransport

    async def sentence(urls, public):
        transport = IrohTransport()
        transport.public_relays = lambda: RelayUrl.parse_list(urls)
        chosen = () if public else RelayUrl.parse_list(urls)
        online = Online(transport, ThreadWorkers(), chosen, {WORDS: bytes(32)}, None, lambda: None)
        try:
            await online.call_host(WORDS)
        except Offline as error:
            return str(error)
        finally:
            await online.close()

    pairs = [asyncio.gather(sentence(urls, False), sentence(urls, True)) for urls in cases.values()]
    print(json.dumps(dict(zip(cases, await asyncio.gather(*pairs), strict=True))))


if __name__ == "__main__":
    asyncio.run(_print_sentences(json.loads(sys.argv[1])))
