"""The four ports together."""

from dataclasses import dataclass

from netcore.ports.clock import Clock
from netcore.ports.network import Network
from netcore.ports.store import Store
from netcore.ports.workers import Workers


@dataclass(frozen=True, slots=True)
class Platform:
    """What a client is given to run on. It has no other way to reach the outside."""

    store: Store
    network: Network
    workers: Workers
    clock: Clock
