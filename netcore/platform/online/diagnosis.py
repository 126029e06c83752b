"""Why no relay can be used, and a way round. iroh does not say, so this tries the relays itself."""

import asyncio
import errno
import ssl
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from enum import IntEnum, auto

from netcore.address import Relays, RelayUrl, relay_hosts
from netcore.phrases import Filling, Phrase, in_turn, phrase
from netcore.platform.tcp import TcpStream
from netcore.tasks import first_success

PROBE_TIMEOUT = 3.0

_OK = b"HTTP/1.1 200"


class Fault(IntEnum):
    """What is wrong with a relay. The player is told of the one that is nearest to working."""

    TURNS_AWAY = auto()
    OUT_OF_DATE = auto()
    UNTRUSTED = auto()
    NO_RELAY = auto()
    SILENT = auto()


async def why_unreachable(relays: Relays, *, public: bool) -> Phrase | None:
    try:
        (await first_success((TcpStream.connect(url.address) for url in relays), OSError)).abort()
        return None
    except ExceptionGroup as failed:
        errors = failed.exceptions
    who = _who(relays, public)
    if any(isinstance(error, ConnectionRefusedError) for error in errors):
        if public:
            return phrase(
                "Connections to {who} are refused; a firewall or an office proxy may block them, "
                "so try another network, such as a phone's hotspot.",
                who=who,
            )
        return phrase(
            "Connections to {who} are refused; check that a relay runs there, and any firewall.",
            who=who,
        )
    if all(getattr(error, "errno", 0) == errno.ENETUNREACH for error in errors):
        return phrase(
            "There seems to be no internet here: {who} cannot be reached; check your "
            "connection, or play on one network.",
            who=who,
        )
    if public:
        return phrase(
            "There seems to be no internet here: {who} cannot be reached. Check your "
            "connection; behind an office proxy, try another network. If all else works, "
            "upgrade monsterboo.",
            who=who,
        )
    return phrase(
        "Nothing answers at {who}; check your internet connection, and the relay's URL.", who=who
    )


async def why_not_let_in(relays: Relays, found: Relays, *, public: bool) -> Phrase:
    """Examine each relay. `found` are those that answer iroh's own probes."""
    faults = await asyncio.gather(*(_examine(url, url in found) for url in relays))
    fault = min(faults)
    who = _who(tuple(url for url, its in zip(relays, faults, strict=True) if its is fault), public)
    return in_turn(*_advice(fault, who, public))


def _advice(fault: Fault, who: Filling, public: bool) -> Iterator[Phrase]:
    match fault:
        case Fault.TURNS_AWAY:
            yield phrase(
                "You are turned away by {who}. Your monsterboo may be too old: upgrade it.", who=who
            )
            if public:
                yield phrase(
                    "If an office proxy is in the way, try another network, such as a phone's "
                    "hotspot."
                )
            else:
                yield phrase("Or ask whoever runs the relay: it may be private, or too old itself.")
        case Fault.OUT_OF_DATE:
            yield phrase(
                "This computer says that today is {today}, when the certificate of {who} is not "
                "valid. If the clock is wrong, set it; if not, use another relay.",
                today=date.today().isoformat(),
                who=who,
            )
        case Fault.UNTRUSTED:
            yield phrase(
                "The certificate of {who} is not trusted. An office proxy or antivirus may be in "
                "the way: try another network, such as a phone's hotspot.",
                who=who,
            )
            if public:
                yield phrase("If that fails too, upgrade monsterboo.")
            else:
                yield phrase("If that fails too, tell whoever runs the relay.")
        case Fault.NO_RELAY:
            yield phrase(
                "Something else answers in place of {who}, perhaps a Wi-Fi sign-in page or an "
                "office proxy. Sign in with a browser, or try another network, such as a phone's "
                "hotspot.",
                who=who,
            )
            if not public:
                yield phrase("Check the relay's URL too, and that it runs.")
        case Fault.SILENT:
            if public:
                yield phrase("A public relay takes the connection and then says nothing.")
            else:
                yield phrase(
                    "The relay at {who} takes the connection and then says nothing.", who=who
                )
            yield phrase(
                "Try later, or use another relay. If a firewall is in the way, try another "
                "network, such as a phone's hotspot."
            )


def _who(relays: Relays, public: bool) -> Filling:
    if public:
        return phrase("iroh's public relays")
    who: Filling
    who, *others = relay_hosts(relays)
    for other in others:
        who = phrase("{one} or {other}", one=who, other=other)
    return who


async def _examine(url: RelayUrl, found: bool) -> Fault:
    try:
        async with asyncio.timeout(PROBE_TIMEOUT):
            answer, certificate = await (await _Probe.connect(url.address)).ask(url)
    except ssl.SSLError:
        return Fault.NO_RELAY
    except (OSError, EOFError):
        return Fault.SILENT
    if answer != _OK:
        return Fault.NO_RELAY
    if certificate and _is_out_of_date(certificate):
        return Fault.OUT_OF_DATE
    if found:
        return Fault.TURNS_AWAY
    return Fault.UNTRUSTED if certificate else Fault.SILENT


def _is_out_of_date(certificate: bytes) -> bool:
    from cryptography import x509  # slow to load, and seldom needed

    with suppress(ValueError, x509.InvalidVersion):
        read = x509.load_der_x509_certificate(certificate)
        return not read.not_valid_before_utc <= datetime.now(UTC) <= read.not_valid_after_utc
    return False


class _Probe(TcpStream):
    async def ask(self, url: RelayUrl) -> tuple[bytes, bytes | None]:
        """The start of the answer to iroh's own probe, and any certificate.

        That is not verified: iroh has its own list of authorities, so the system's verdict would
        mislead. Nothing secret is sent, and the answer only chooses a sentence.
        """
        certificate = None
        try:
            if url.scheme == "https":
                context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
                context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
                await self._writer.start_tls(context, server_hostname=url.address.host)
                tls = self._writer.get_extra_info("ssl_object")  # None if they have hung up
                certificate = tls and tls.getpeercert(binary_form=True)
            host = str(url).partition("://")[2]
            self.write(f"GET /ping HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
            return await self.read(len(_OK)), certificate
        finally:
            self.abort()
