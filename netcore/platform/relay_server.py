"""Runs the real transit relay, from the optional `relay` extra."""

from collections.abc import Callable
from importlib import import_module

from netcore.address import Address
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.platform.interfaces import bind


def run_relay(listen: Address, announce: Callable[[Address], None]) -> None:
    """Serve until interrupted. `announce` is told the address once it is open."""
    try:
        from wormhole_transit_relay import increase_rlimits, transit_server, usage
    except ImportError as error:
        raise Problem(
            phrase(
                "The relay is an optional extra; from the project's folder, install it with: "
                'pipx install --force ".[relay]"'
            )
        ) from error
    increase_rlimits.increase_rlimits()  # each player takes a descriptor for every link
    reactor = import_module("twisted.internet.reactor")
    factory = import_module("twisted.internet.protocol").ServerFactory()
    factory.protocol = transit_server.TransitConnection
    factory.log_requests = False
    untracked = usage.create_usage_tracker(blur_usage=None, log_file=None, usage_db=None)
    factory.transit = transit_server.Transit(untracked, reactor.seconds)
    with bind(listen) as sock:
        sock.setblocking(False)
        reactor.adoptStreamPort(sock.fileno(), sock.family, factory)
        port = sock.getsockname()[1]
    announce(Address(listen.host, port))
    reactor.run()
