"""The one place where a client is given the machine that it runs on."""

from typing import TYPE_CHECKING

from netcore.platform.home import Home

if TYPE_CHECKING:
    from netcore.client.flows import Flow, Me
    from netcore.client.session import Session
    from netcore.ports.workers import Workers


def new_workers() -> "Workers":
    """This machine's threads. Their import is late, so that a menu need not wait."""
    from netcore.platform.threads import ThreadWorkers

    return ThreadWorkers()


def new_session(home: Home, me: "Me", flow: "Flow") -> "Session":
    """Start a client on this machine. Its imports are late, so that a menu need not wait."""
    from netcore.client.session import Session
    from netcore.platform.clock import SystemClock
    from netcore.platform.network import SystemNetwork
    from netcore.ports.platform import Platform

    return Session(Platform(home, SystemNetwork(), new_workers(), SystemClock()), me, flow)
