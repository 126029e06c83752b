"""The one place where a client is given the machine that it runs on."""

from netcore.platform.clock import SystemClock
from netcore.platform.home import Home
from netcore.platform.network import SystemNetwork
from netcore.platform.threads import ThreadWorkers
from netcore.ports.platform import Platform


def system_platform(home: Home) -> Platform:
    return Platform(home, SystemNetwork(), ThreadWorkers(), SystemClock())
