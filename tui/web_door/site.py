"""What the web door answers over HTTP, and to whom: one page, one socket, and refusals."""

import gzip
import re
import socket
from collections.abc import Iterable
from functools import cache
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from netcore.address import Address, is_ip
from netcore.phrases import phrase
from tui import locales
from tui.language import speaking
from tui.web.document import live_page

MAX_LANGUAGES = 16  # that are read of a browser's

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
_LANGUAGE = re.compile(r"([A-Za-z-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}  # which a browser leaves out of an origin
_NO_FRAMING = "frame-ancestors 'none'"  # not translated
_ALWAYS = {
    "Connection": "close",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_REFUSALS = {
    HTTPStatus.NOT_FOUND: phrase("There is no such page here. Scan the host's code again."),
    HTTPStatus.FORBIDDEN: phrase("Only the game's own page may connect here."),
    HTTPStatus.MISDIRECTED_REQUEST: phrase(
        "This door does not go by that name. Use the host's link, or have them set web_url."
    ),
    HTTPStatus.METHOD_NOT_ALLOWED: phrase("This door takes only GET requests, over plain http."),
    HTTPStatus.REQUEST_TIMEOUT: phrase("The request took too long. Try again."),
    HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE: phrase(
        "The request is too large. Delete this address's cookies, and try again."
    ),
    HTTPStatus.BAD_REQUEST: phrase("The request cannot be read. Open the link in a browser."),
}


class Site:
    """The names and paths by which the door is reached, directly or through a proxy."""

    def __init__(self, places: Iterable[Address], public_url: str | None) -> None:
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", machine, short, f"{short}.local", *(p.host for p in places)}
        self._folders = {"/"}
        self._public_origin: str | None = None
        if public_url:
            url = urlsplit(public_url)
            self._names.add(url.hostname or "")
            self._folders.add(url.path)  # in case the proxy does not take it off
            place = url.netloc.lower().removesuffix(_USUAL_PORTS[url.scheme])
            self._public_origin = f"{url.scheme}://{place}"

    def answer(self, request: Request) -> Response | None:
        """Return the response to a request, or None if it is our own page's for the socket."""
        host, path = _header(request, "Host").lower(), request.path.partition("?")[0]
        if not self._is_ours(host):  # or a foreign site could point its own name at this machine
            return refusal(HTTPStatus.MISDIRECTED_REQUEST, language_of(request))
        if path in self._folders:
            return _page(language_of(request), "gzip" in _header(request, "Accept-Encoding"))
        if path not in {f"{folder}socket" for folder in self._folders}:
            return refusal(HTTPStatus.NOT_FOUND, language_of(request))
        if _header(request, "Origin").lower() not in (f"http://{host}", self._public_origin):
            return refusal(HTTPStatus.FORBIDDEN, language_of(request))
        return None

    def address_of(self, request: Request, peer: str) -> str:
        """Return the caller's address. Only a proxy on this machine is believed about that."""
        if self._public_origin and Address(peer, 0).is_loopback:
            forwarded = _header(request, "X-Forwarded-For").rpartition(",")[2].strip()
            return forwarded if is_ip(forwarded) else peer
        return peer

    def _is_ours(self, host: str) -> bool:
        form = _HOST.fullmatch(host)
        name = (form["v6"] or form["name"]).removesuffix(".") if form else ""
        return bool(name) and (is_ip(name) or name in self._names)


def language_of(request: Request) -> str:
    """Return the code of the installed language that the browser likes best, or else English."""
    named = _LANGUAGE.findall(_header(request, "Accept-Language"))[:MAX_LANGUAGES]
    weights = {name: float(weight or 1) for name, weight in named}
    wanted = sorted(filter(weights.get, weights), key=lambda name: -weights[name])
    return locales.first_installed(wanted) or (locales.ENGLISH if named else locales.current_code())


def refusal(status: HTTPStatus, language: str) -> Response:
    text = locales.say_in(language, _REFUSALS[status])
    allow = {"Allow": "GET"} if status is HTTPStatus.METHOD_NOT_ALLOWED else {}
    policy = "default-src 'none'"  # not translated
    return _response(status, f"{text}\n".encode(), "text/plain", policy, allow)


@cache
def _page(language: str, zipped: bool) -> Response:
    with speaking(locales.catalog(language)):
        html, policy = live_page()
    body = gzip.compress(html.encode(), 6) if zipped else html.encode()
    headers = {"Content-Language": language, **({"Content-Encoding": "gzip"} if zipped else {})}
    return _response(HTTPStatus.OK, body, "text/html", policy, headers)


def _response(
    status: HTTPStatus, body: bytes, kind: str, policy: str, more: dict[str, str]
) -> Response:
    headers = {
        "Content-Type": f"{kind}; charset=utf-8",  # not translated
        "Content-Length": str(len(body)),
        "Content-Security-Policy": f"{policy}; {_NO_FRAMING}",
    }
    return Response(status.value, status.phrase, Headers(headers | _ALWAYS | more), body)


def _header(request: Request, name: str) -> str:
    """A header that is repeated is read as one list, and so is no valid Host or Origin."""
    return ",".join(request.headers.get_all(name))
