"""This machine's addresses, and listening on them."""

import errno
import ipaddress
import socket

import ifaddr

from netcore.address import Address
from netcore.errors import Problem

EVERYWHERE = "::"

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "podman", "cni")
_TUNNEL = ("tun", "tap", "utun", "wg", "tailscale", "zt")


def bind(address: Address) -> socket.socket:
    try:
        if address.host == EVERYWHERE:
            if socket.has_dualstack_ipv6():
                where = ("", address.port)
                return socket.create_server(where, family=socket.AF_INET6, dualstack_ipv6=True)
            return socket.create_server(("", address.port))
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        return socket.create_server((address.host, address.port), family=family)
    except (OSError, UnicodeError, TypeError) as error:  # the last two for an unusable name
        cause = {
            errno.EADDRINUSE: f"Port {address.port} is in use",
            errno.EACCES: f"Port {address.port} needs special rights",
        }.get(getattr(error, "errno", 0))
        if cause:
            raise Problem(f"{cause}; choose another, or port 0 for any free one.") from error
        raise Problem(
            f"This machine cannot listen on {address.host}; name one of its own addresses."
        ) from error


def reachable_at(bound: Address) -> dict[Address, str]:
    """Where others might reach a listener, likeliest first, each with its interface's name."""
    if not bound.is_wildcard:
        return {bound: "this machine only" if bound.is_loopback else "this network"}
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for each in adapter.ips:
            ip = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if ip.is_loopback or ip.is_link_local or (ip.version == 6 and ":" not in bound.host):
                continue
            rank = (name.startswith(_VIRTUAL), name.startswith(_TUNNEL), ip.version, ip.is_global)
            ranked.append((rank, Address(str(ip), bound.port), adapter.nice_name))
    found = {address: name for _, address, name in sorted(ranked, key=lambda entry: entry[0])}
    return found or {Address("127.0.0.1", bound.port): "this machine only"}
