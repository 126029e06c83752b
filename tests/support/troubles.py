"""The ways in which going online fails, each on a machine of its own."""

from netcore.net.invite import OnlineInvite
from tests.support.networks import DEAD, RELAY

WORDS = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
MUTE_URL = f"http://{RELAY}:3341"
CLOSED_URL = f"http://{RELAY}:3342"


def join_in_vain(internet, crowd):
    """Starts a guest for each trouble, and gives them by its name."""
    internet.relay()
    internet.tool("relay", "mute", RELAY, 3341)
    internet.home("home")
    internet.home("dead", DEAD)
    internet.machine("bare")
    troubles = {
        "the host has gone": internet.on("home"),
        "no network": internet.on("bare", relays=""),
        "a dead line": internet.on("dead", relays=""),
        "a dead line, own relay": internet.on("dead"),
        "a mute relay": internet.on("home", MUTE_URL),
        "no relay there": internet.on("home", CLOSED_URL),
    }
    invite = OnlineInvite(WORDS)
    return {
        trouble: crowd.auto(str(number), "join", invite, prefix=prefix)
        for number, (trouble, prefix) in enumerate(troubles.items())
    }
