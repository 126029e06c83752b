"""Why no relay can be used, and a way round. iroh does not say, so this tries the relays itself."""

import asyncio
import errno
import ssl
from contextlib import suppress
from datetime import UTC, date, datetime
from enum import IntEnum, auto

from netcore.address import Relays, RelayUrl, relay_hosts
from netcore.platform.tcp import TcpStream
from netcore.tasks import first_success

PROBE_TIMEOUT = 3.0

_OK = b"HTTP/1.1 200"
_ELSEWHERE = "try another network, such as a phone's hotspot"


class Fault(IntEnum):
    """What is wrong with a relay. The player is told of the one that is nearest to working."""

    TURNS_AWAY = auto()
    OUT_OF_DATE = auto()
    UNTRUSTED = auto()
    NO_RELAY = auto()
    SILENT = auto()


async def why_unreachable(relays: Relays, *, public: bool) -> str | None:
    try:
        (await first_success((TcpStream.connect(url.address) for url in relays), OSError)).abort()
        return None
    except ExceptionGroup as failed:
        errors = failed.exceptions
    who = _who(relays, public)
    if any(isinstance(error, ConnectionRefusedError) for error in errors):
        step = f"a firewall or an office proxy may block them, so {_ELSEWHERE}"
        if not public:
            step = "check that a relay runs there, and any firewall"
        return f"Connections to {who} are refused; {step}."
    if all(getattr(error, "errno", 0) == errno.ENETUNREACH for error in errors):
        return (
            f"There seems to be no internet here: {who} cannot be reached; "
            "check your connection, or play on one network."
        )
    if public:
        return (
            f"There seems to be no internet here: {who} cannot be reached. Check your connection; "
            "behind an office proxy, try another network. If all else works, upgrade monsterboo."
        )
    return f"Nothing answers at {who}; check your internet connection, and the relay's URL."


async def why_not_let_in(relays: Relays, found: Relays, *, public: bool) -> str:
    """Examine each relay. `found` are those that answer iroh's own probes."""
    faults = await asyncio.gather(*(_examine(url, url in found) for url in relays))
    fault = min(faults)
    who = _who(tuple(url for url, its in zip(relays, faults, strict=True) if its is fault), public)
    match fault:
        case Fault.TURNS_AWAY:
            return f"You are turned away by {who}. Your monsterboo may be too old: upgrade it. " + (
                f"If an office proxy is in the way, {_ELSEWHERE}."
                if public
                else "Or ask whoever runs the relay: it may be private, or too old itself."
            )
        case Fault.OUT_OF_DATE:
            return (
                f"This computer says that today is {date.today():%d %B %Y}, when the certificate "
                f"of {who} is not valid. If the clock is wrong, set it; if not, use another relay."
            )
        case Fault.UNTRUSTED:
            return (
                f"The certificate of {who} is not trusted. An office proxy or antivirus "
                f"may be in the way: {_ELSEWHERE}. If that fails too, "
                + ("upgrade monsterboo." if public else "tell whoever runs the relay.")
            )
        case Fault.NO_RELAY:
            return (
                f"Something else answers in place of {who}, perhaps a Wi-Fi sign-in page or an "
                f"office proxy. Sign in with a browser, or {_ELSEWHERE}."
                + ("" if public else " Check the relay's URL too, and that it runs.")
            )
        case Fault.SILENT:
            relay = "A public relay" if public else f"The relay at {who}"
            return (
                f"{relay} takes the connection and then says nothing. Try later, or use another "
                f"relay. If a firewall is in the way, {_ELSEWHERE}."
            )


def _who(relays: Relays, public: bool) -> str:
    return "iroh's public relays" if public else " or ".join(relay_hosts(relays))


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
