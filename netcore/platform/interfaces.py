"""This machine's addresses, and listening on them."""

import errno
import socket
import sys
from contextlib import suppress

from netcore.address import EVERYWHERE, Address, is_ip
from netcore.errors import Problem
from netcore.phrases import Phrase, phrase
from netcore.platform.adapters import local_addresses
from netcore.ports.network import Scope

DESCRIPTORS = 10_240  # the most that every macOS grants


def allow_many_sockets() -> None:
    """macOS starts a program with 256 descriptors, fewer than a full room has addresses to dial."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < DESCRIPTORS:  # on Linux, no limit is -1
            with suppress(ValueError, OSError):
                wanted = min(DESCRIPTORS, hard) if hard >= 0 else DESCRIPTORS
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def with_permission_advice(failure: Phrase) -> Phrase:
    """Add advice to a failure on the local network, which macOS may have blocked silently."""
    if sys.platform != "darwin":
        return failure
    return phrase(
        "{failure} On macOS 15 or later, if your terminal is listed in System Settings > "
        "Privacy & Security > Local Network, switch it on there.",
        failure=failure,
    )


def bind(address: Address) -> socket.socket:
    try:
        sock = _open(address)
    except (OSError, UnicodeError, TypeError) as error:  # the last two for an unusable name
        raise Problem(_cannot_listen(address, getattr(error, "errno", 0))) from error
    send_at_once(sock)  # the sockets that it accepts inherit this
    return sock


def _cannot_listen(address: Address, code: int) -> Phrase:
    if code == errno.EADDRINUSE:
        return phrase(
            "Port {port} is in use; choose another, or port 0 for any free one.", port=address.port
        )
    if code == errno.EACCES:
        return phrase(
            "Port {port} needs special rights; choose another, or port 0 for any free one.",
            port=address.port,
        )
    return phrase(
        "This machine cannot listen on {host}; name one of its own addresses.", host=address.host
    )


def _open(address: Address) -> socket.socket:
    if address.host == EVERYWHERE:
        if socket.has_dualstack_ipv6():
            where = ("", address.port)
            return socket.create_server(where, family=socket.AF_INET6, dualstack_ipv6=True)
        return socket.create_server(("", address.port))
    host = min(resolve(address.host), key=lambda ip: ":" in ip)  # more guests have IPv4
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, address.port), family=family)


def resolve(host: str) -> list[str]:
    """A name's addresses, in the system's order. It blocks, and raises OSError or UnicodeError."""
    if is_ip(host):
        socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)  # its zone may be unusable
        return [host]
    if Address(host, 0).is_loopback:  # a name server must have no say in that
        return ["127.0.0.1", "::1"]
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in answers))


def send_at_once(sock: socket.socket) -> None:
    """Keep the second frame of a reply from waiting for the first one's acknowledgement."""
    with suppress(OSError):  # it has been reset already
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def reachable_at(bound: Address) -> dict[Address, Scope | str]:
    """Where others might reach a listener, likeliest first, each with its interface's name."""
    if not bound.is_wildcard:
        return {bound: Scope.THIS_MACHINE if bound.is_loopback else Scope.THIS_NETWORK}
    found: dict[Address, Scope | str] = {
        Address(str(local.ip), bound.port): local.adapter
        for local in local_addresses()
        if local.ip.version == 4 or ":" in bound.host
    }
    return found or {Address("127.0.0.1", bound.port): Scope.THIS_MACHINE}
