"""Reading the place that follows an invite's @, and telling where it ends."""

import re
from dataclasses import dataclass

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address, RelayUrl, is_ip
from netcore.errors import Problem
from netcore.link.invite_words import LETTER
from netcore.phrases import phrase

PUBLIC_BYTES = 10  # 80 bits of the hash of the host's key, in a relay invite
MAX_PLACE = 1_000  # characters after the @ that are looked at; a link says it all twice
MAX_BREAKS = 4  # of a line, within one place
LOWEST_LIKELY_PORT = 1_024

_CODE = re.compile(rf"[a-z2-7]{{{PUBLIC_BYTES * 8 // 5}}}")
_LABEL = rf"_*+{LETTER}++(?:[_-]++{LETTER}++)*+"
_V6 = r"[0-9a-f]*+:[0-9a-f]*+:(?:[0-9a-f]|[:.](?=[:0-9a-f])|(?<=:):)*+(?:%[a-z0-9_-]+)?"
_MARK = r"""[<>()\[\]{}|"'`*_~“”‘’«»„「」]"""
# A chat program may close a link, or say the host again, in the middle of a place.
_LINK = rf"""(?:</\w+>|{_MARK}|\ (?=[<(\[])
    |(?:[a-z]+:(?://)?)?(?:[a-z_-]+@)?(?P=host)(?::[0-9]+(?=/?[|\])>]\S*(?P=host)))?(?:/(?!\w))?)*+"""
_PLACE = re.compile(
    rf"""\ ?(?P<opening>(?:(?!\[[0-9a-f]*:){_MARK})*+)
    (?:(?P<scheme>[a-z]++)://)?+
    (?P<host>(?>\[[0-9a-f]*:[^\]\s]*\]|{_V6}|{_LABEL}(?:\.{_LABEL})*+))
    (?:{_LINK}(?P<colon>\ ?:\ ?)(?P<port>[0-9]{LETTER}*+))?
    (?:{_LINK}/(?!(?P=host))(?P<code>{LETTER}++))?""",
    re.VERBOSE,
)
# Those that are not also words with which a sentence may go on.
_ENDINGS = re.compile(
    r"\.(com|org|net|io|dev|app|xyz|info|cloud|link|network|edu|local|lan|internal|arpa|example"
    r"|test|co|eu|uk|de|fr|nl|ch|pl|cz|ru|jp|cn|kr|br|ca|au|nz|fi|dk|gg|tv|cc)$"
)


@dataclass(frozen=True, slots=True)
class WrittenAddress:
    """The parts of an address as it stands in a text, not yet checked."""

    scheme: str  # only as a relay's URL
    host: str
    port: str
    code: str
    is_link: bool  # then a chat program may have added the scheme
    end: int  # in the text

    def __str__(self) -> str:
        parts = (f"{self.scheme}://", self.host, f":{self.port}", f"/{self.code}")
        return "".join(part for part in parts if part.strip(":/"))

    def address(self) -> Address:
        if self.code and not _CODE.fullmatch(self.code):
            raise Problem(
                phrase(
                    "The code at the end of that invite is cut short or mistyped; copy it again."
                )
            )
        written = f"{self.host}:{self.port}" if self.port else self.host
        address = Address.parse(written, DEFAULT_RELAY_PORT if self.code else DEFAULT_PORT)
        if address.port == 0 or address.is_wildcard:
            raise Problem(
                phrase(
                    "Nobody can be reached at {address}; ask the host for the invite again.",
                    address=str(address),
                )
            )
        return address

    def url(self) -> RelayUrl:
        if not self.scheme:
            raise Problem(phrase("Seven words need no address; join with the words alone."))
        return RelayUrl.parse(str(self))

    def is_sound(self, *, as_url: bool) -> bool:
        try:
            return bool(self.url() if as_url else self.address())
        except Problem:
            return False

    @property
    def has_likely_port(self) -> bool:
        return self.port.isdecimal() and int(self.port) >= LOWEST_LIKELY_PORT


def place_in(text: str, *, as_url: bool) -> WrittenAddress | None:
    """Read the address that `text` starts with. Raise a Problem if its end is unclear."""
    text = text[:MAX_PLACE].strip()
    for breaks in range(MAX_BREAKS + 1):  # a whole code shows beyond doubt where it ends
        place = _read(text.replace(" ", "", breaks))
        if place and place.code and not as_url and place.is_sound(as_url=False):
            return place
    for _ in range(MAX_BREAKS):
        piece, _, rest = text.partition(" ")
        place, longer = _read(text), _read(piece + rest)
        if not longer or longer.end <= len(piece) or (place and str(place) == str(longer)):
            break
        if rest.startswith("--") or not _goes_on(place, longer, piece, rest, as_url):
            break
        text = piece + rest
    return _read(text)


def _read(text: str) -> WrittenAddress | None:
    if not (found := _PLACE.match(text)):
        return None
    scheme, port, code = (found[part] or "" for part in ("scheme", "port", "code"))
    after_port = text[found.end("port") :]
    if port and " " in found["colon"] and len(port) < 4 and (after_port or port == "3"):
        return _read(text[: found.start("colon")])  # "host: 8 seats", or the smiley ":3"
    return WrittenAddress(scheme, found["host"], port, code, bool(found["opening"]), found.end())


def _goes_on(
    place: WrittenAddress | None, longer: WrittenAddress, piece: str, rest: str, as_url: bool
) -> bool:
    """Whether the space between `piece` and `rest` is only where a line was broken."""
    if not longer.is_sound(as_url=as_url):
        return bool(longer.code) and rest.startswith("/") and len(longer.code) > PUBLIC_BYTES
    if not place or not place.is_sound(as_url=as_url):
        return is_ip(longer.host.strip("[]")) or bool(longer.port) or (as_url and "." not in piece)
    at_a_joint = piece.endswith((".", "-")) or rest.startswith((".", "-"))
    if place.port:
        doubtful = not place.has_likely_port or rest.isdecimal()
    elif longer.has_likely_port:
        if at_a_joint:
            return True
        doubtful = True
    elif is_ip(place.host):
        doubtful = rest.isdecimal() and is_ip(longer.host)
    else:
        doubtful = _may_be_one_name(place.host, longer.host, piece, at_a_joint, as_url)
    if doubtful:
        raise Problem(
            phrase(
                "It is unclear whether that invite ends at {place} or at {longer}; give it "
                "alone, with no space or line break in it.",
                place=str(place)[-60:],
                longer=str(longer)[-60:],
            )
        )
    return False


def _may_be_one_name(host: str, longer: str, piece: str, at_a_joint: bool, as_url: bool) -> bool:
    if not (added := longer.removeprefix(host).strip(".-")):
        return False
    if piece.endswith("-") or (at_a_joint and ("." in added or _ENDINGS.search(longer))):
        return True
    if _ENDINGS.search(longer):
        return "." not in added or not _ENDINGS.search(host)
    return not _ENDINGS.search(host) and ("." in added or (as_url and at_a_joint))
