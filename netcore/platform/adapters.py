"""This machine's network adapters, as far as the system will say without a packet being sent."""

import ipaddress
import re
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import ifaddr

Ip = ipaddress.IPv4Address | ipaddress.IPv6Address

# Unix gives an adapter a short name, and Windows a description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|vmnet|vmenet|vbox|lxc|lxd|podman|cni|flannel)"
    r"|hyper-v|virtualbox|vmware|parallels|wi-fi direct|loopback|bluetooth"
)
_TUNNEL = re.compile(
    r"^(tun|tap|utun|wg|zt|ppp|ipsec|ham\d|nordlynx)"
    r"|tailscale|wireguard|wintun|zerotier|hamachi|vpn|anyconnect|pangp|tunnel"
)
_NOWHERE = {socket.AF_INET: "203.0.113.255", socket.AF_INET6: "2001:db8:ffff::1"}
_GET_FLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911  # SIOCGIFFLAGS
_UP_AND_RUNNING = 0x41


@dataclass(frozen=True, slots=True)
class LocalAddress:
    """One of this machine's IP addresses, with its subnet and its adapter."""

    ip: Ip
    prefix: int
    adapter: str

    def is_beside(self, other: Ip) -> bool:
        return other in ipaddress.ip_network((self.ip, self.prefix), strict=False)


def local_addresses() -> list[LocalAddress]:
    """Return the addresses that others could reach, likeliest first."""
    usual = set(_default_routes())

    def rank(local: LocalAddress) -> tuple[int, ...]:
        name, ip = local.adapter.lower(), local.ip
        tunnel = bool(_TUNNEL.search(name))  # a VPN takes the default route, but no friend is on it
        virtual = bool(_VIRTUAL.search(name)) and ip not in usual
        return virtual, tunnel, ip.version, ip not in usual, ip.is_global

    return sorted(filter(_is_ours_now, _listed()), key=rank)


def _listed() -> Iterator[LocalAddress]:
    for adapter in ifaddr.get_adapters():
        if _is_up(adapter.name):
            for each in adapter.ips:
                ip = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
                if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
                    prefix = min(each.network_prefix, ip.max_prefixlen)
                    yield LocalAddress(ip, prefix, adapter.nice_name)


def _is_up(name: str) -> bool:
    """Whether an adapter is switched on and plugged in, or is not known to be otherwise."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as sock:
            answer = fcntl.ioctl(sock, _GET_FLAGS, struct.pack("16s24x", name.encode()))
            flags: int = struct.unpack_from("16xH", answer)[0]
            return flags & _UP_AND_RUNNING == _UP_AND_RUNNING
    return True


def _is_ours_now(local: LocalAddress) -> bool:
    """Windows lists the address of an unplugged adapter, but lets nobody use it."""
    family = socket.AF_INET if local.ip.version == 4 else socket.AF_INET6
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as sock:
        sock.bind((str(local.ip), 0))
        return True
    return False


def _default_routes() -> Iterator[Ip]:
    """Yield our end of each default route. Connecting a UDP socket sends nothing."""
    for family, far_away in _NOWHERE.items():
        with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as sock:
            sock.connect((far_away, 9))
            yield ipaddress.ip_address(sock.getsockname()[0])
