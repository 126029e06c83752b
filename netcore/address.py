"""A host and a port, or a relay's URL, as people write them."""

import ipaddress
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from netcore.codec import Value, fields, number, string
from netcore.errors import Malformed, Problem
from netcore.phrases import phrase

EVERYWHERE = "::"  # the host that stands for every interface
DEFAULT_PORT = 7373
DEFAULT_RELAY_PORT = 4001
MAX_RELAYS = 8  # in one list of URLs, since each of them is dialled

_FORM = re.compile(r"(?:\[(?P<v6>[^\]]+)\]|(?P<host>[^:\[\]]+))(?::(?P<port>[^:]*))?")
_HOST_NAME = re.compile(r"(?=.{1,253}$)([a-z0-9_-]{1,63}\.)*[a-z_][a-z0-9_-]{0,62}\.?")
_WEB_PORTS = {"http": 80, "https": 443}
_SCOPE = re.compile(r"[\w.-]{0,32}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Address:
    """A host name or IP address, and a port."""

    host: str
    port: int

    @classmethod
    def parse(cls, text: str, default_port: int = DEFAULT_PORT) -> Self:
        """Read an address that a person typed. Raises Problem if it is not one."""
        text = text.strip().lower()
        if _ip(text):  # a bare IPv6 address is full of colons, none of them a port's
            return cls(text, default_port)
        form = _FORM.fullmatch(text)
        if not form or not _is_host(host := form["v6"] or form["host"]):
            raise Problem(
                phrase(
                    "{text} is not an address; write it like 192.0.2.7:{default_port}, "
                    "example.org or [2001:db8::7]:{default_port}.",
                    text=repr(text[:60]),
                    default_port=default_port,
                )
            )
        port = form["port"] or str(default_port)
        if not re.fullmatch(r"[0-9]{1,5}", port) or int(port) > 65_535:
            raise Problem(
                phrase("{port} is not a port; use a number up to 65535.", port=repr(port[:20]))
            )
        return cls(host, int(port))

    @classmethod
    def read(cls, value: Value) -> Self:
        """Read an address from its wire form. Raises Malformed if it is not one."""
        host, port = fields(value, 2)
        if not _is_host(string(host)):
            raise Malformed(phrase("an address is not valid"))
        return cls(string(host), number(port, 65_536))

    def wire(self) -> Value:
        return [self.host, self.port]

    @property
    def is_loopback(self) -> bool:
        ip = _ip(self.host)
        return ip.is_loopback if ip else f".{self.host}".removesuffix(".").endswith(".localhost")

    @property
    def is_wildcard(self) -> bool:
        ip = _ip(self.host)
        return ip is not None and ip.is_unspecified

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class RelayUrl:
    """Where an iroh relay is."""

    scheme: str
    address: Address

    @classmethod
    def parse(cls, text: str) -> Self:
        scheme, _, rest = text.strip().lower().partition("://")
        place = rest.removesuffix("/")
        if scheme not in _WEB_PORTS or not re.fullmatch(r"[^/@?#%\s]+", place):
            raise Problem(
                phrase(
                    "{text} is not a relay's URL; write it like https://relay.example.org, "
                    "with a port if need be and nothing after it.",
                    text=repr(text[:60]),
                )
            )
        address = Address.parse(place, _WEB_PORTS[scheme])
        if address.port == 0 or address.is_wildcard:
            raise Problem(
                phrase("No relay can be reached at {address}; check its URL.", address=str(address))
            )
        return cls(scheme, address)

    @classmethod
    def parse_list(cls, text: str) -> tuple[Self, ...]:
        """Read URLs that are separated by commas or spaces, and drop any repeats."""
        urls = tuple(dict.fromkeys(map(cls.parse, text.replace(",", " ").split())))
        if len(urls) > MAX_RELAYS:
            raise Problem(
                phrase(
                    "{number} relays are too many; list {most_relays} at most.",
                    number=len(urls),
                    most_relays=MAX_RELAYS,
                )
            )
        return urls

    @classmethod
    def read(cls, value: Value) -> Self:
        try:
            return cls.parse(string(value))
        except Problem as error:
            raise Malformed(phrase("a relay's URL is not valid")) from error

    def __str__(self) -> str:
        return f"{self.scheme}://{self.address}".removesuffix(f":{_WEB_PORTS[self.scheme]}")


Relays = tuple[RelayUrl, ...]  # none at all stands for iroh's public relays


def relay_hosts(relays: Relays) -> tuple[str, ...]:
    return tuple(dict.fromkeys(url.address.host for url in relays))


def is_ip(host: str) -> bool:
    return _ip(host) is not None


@lru_cache(maxsize=1_024)
def _ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    if not _SCOPE.fullmatch(text.partition("%")[2]):  # ipaddress allows any text in a scope
        return None
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


def _is_host(text: str) -> bool:
    return bool(_ip(text) or _HOST_NAME.fullmatch(text))
