"""The manual's test vectors, links, limits, and lists of flags, commands and settings are true."""

import re
from dataclasses import fields

import pytest

from netcore.codec import encode
from netcore.crypto import proofs
from netcore.crypto.group import hash_to_point, hash_to_scalar, scalar_bytes
from netcore.crypto.hashing import digest, labelled
from netcore.crypto.masking import Masked, face_point
from netcore.crypto.seals import commitment, seal, seal_salt, toss
from netcore.crypto.signing import Signer, derive, fingerprint
from netcore.formats.framing import frame
from netcore.link.invite import public_part
from netcore.platform.log_files import read_log
from netcore.storage.settings import Settings
from tests.support.processes import ROOT
from tests.support.sessions import online_key_of
from tui.cli import cli
from tui.guests import guest_list, guests
from tui.plain.vocabulary import _COMMANDS
from tui.web_door import page_link, server, visit
from tui.web_door.connection import MAX_MESSAGE, MAX_REQUEST
from tui.web_door.guests import NEWCOMERS

DOCS = ROOT / "docs"
MANUAL = sorted(DOCS.rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def links(page):
    """Return the file and the anchor of each link that stays inside the repository."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    return [((page.parent / (target or page.name)).resolve(), anchor) for target, anchor in found]


def vectors():
    signer = Signer(bytes(32))
    f = list(map(face_point, range(9)))
    hashes = {}
    for log in ("v3/terrible.boolog", "v2/terrible.boolog", "v1/terrible.boolog"):
        steps = read_log(ROOT / "tests/fixtures" / log).table.steps
        places = {"game id": 0, "hash of step 0": 1, "final hash": -1}
        hashes |= {f"{log}: {what}": steps[at].previous for what, at in places.items()}
    return {
        'enc([1, 300, "a", 0x00ff, []])': encode([1, 300, "a", b"\0\xff", []]),
        'record of ["a"]': frame(["a"]),
        'L("x", 1)': labelled("x", 1),
        'H("x", 1)': digest("x", 1),
        'S("x", 1)': scalar_bytes(hash_to_scalar("x", 1)),
        "F(0)": face_point(0),
        'P("generator", 0)': hash_to_point("generator", 0),
        "salt for key 5, step 9, index 0": seal_salt(5, 9, 0),
        "seal of (F(0), F(1)) as 2, ctx 0x01, salt 0x02": seal(
            b"\1", Masked(face_point(0), face_point(1)), 2, b"\2"
        ),
        "commitment to 7, ctx 0x01, salt 0x02": commitment(b"\1", 7, b"\2"),
        "coin of [0x01, 0x02] for sizes 49, 48": bytes(toss([b"\1", b"\2"], [49, 48])),
        "key K from 32 zero bytes": signer.public,
        'first half of K\'s signature on L("x", 1)': signer.sign("x", 1)[:32],
        "fingerprint of K": bytes.fromhex(fingerprint(signer.public).replace("-", "")),
        'KDF(0x01, "x", 1)': derive(b"\1", "x", 1),
        "public part for K, as ASCII": public_part(signer.public).encode(),
        "online key of the invite moth-lemon-eclipse-oatmeal-koala-toffee-ogre": online_key_of(
            "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
        ),
        "pass challenge for ctx 0x01, with F(0) to F(8) as its points in order": scalar_bytes(
            proofs._pass_challenge(b"\1", f[0], f[1], Masked(*f[2:4]), Masked(*f[4:6]), f[6:])
        ),
        **hashes,
    }


def test_the_test_vectors(real_hash):
    page = (DOCS / "reference" / "log-format.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.+)` \| `([0-9a-f]+)` \|$", page, re.MULTILINE)
    assert dict(rows) == {name: value.hex() for name, value in vectors().items()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for linked, anchor in links(page):
        assert linked.exists(), linked
        headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8")) if anchor else [""]
        assert anchor in [
            re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings
        ]


def test_the_readme_lists_every_page():
    listed = {linked for linked, _ in links(ROOT / "README.md")}
    assert [page for page in MANUAL if page.resolve() not in listed] == []


def test_every_picture_is_shown():
    shown = {linked for page in PAGES for linked, _ in links(page)}
    assert [each for each in (DOCS / "pictures").iterdir() if each.resolve() not in shown] == []


def test_every_command_and_flag_is_in_the_manual():
    page = (DOCS / "reference" / "commands.md").read_text(encoding="utf-8")
    flags = {flag for command in cli.commands.values() for p in command.params for flag in p.opts}
    assert {flag for flag in flags if flag.startswith("--")} <= set(re.findall(r"--[a-z-]+", page))
    assert [name for name in cli.commands if f"| `{name}" not in page] == []


def test_every_typed_command_is_in_the_manual():
    page = (DOCS / "playing" / "line-mode.md").read_text(encoding="utf-8")
    assert [command for command in _COMMANDS if f"`{command}`" not in page] == []


def test_every_setting_is_in_the_manual():
    page = (DOCS / "playing" / "app.md").read_text(encoding="utf-8")
    keys = {field.name for field in fields(Settings)} - {"fault", "relays_variable"}  # not keys
    assert set(re.findall(r"(?m)^\| `(\w+)` \|", page)) == keys


def in_words(rate):
    if rate.per_second < 1:
        return f"{rate.burst}, then one every {1 / rate.per_second:g} s"
    return f"{rate.burst}, then {'one' if rate.per_second == 1 else rate.per_second} a second"


@pytest.mark.parametrize(
    ("page", "row", "limit"),
    [
        ("guests", "Guests at once", f"{guests.MAX_GUESTS};"),
        ("guests", "Asking for a seat back", in_words(guests.CLAIMS)),
        ("guests", "Names kept", f"The latest {guest_list.MAX_ENTRIES} "),
        ("phones", "A request", f"`GET`, {MAX_REQUEST >> 10} KB"),
        ("phones", "Connections that are no guest's", f"{server.MAX_PENDING_AT_ONE_ADDRESS} from"),
        ("phones", "A page's messages", f"{MAX_MESSAGE >> 10} KB"),
        ("phones", "Taps", in_words(page_link.TAPS)),
        ("phones", "Newcomers", in_words(NEWCOMERS)),
        ("phones", "One guest's returns", in_words(visit.RETURNS)),
    ],
)
def test_the_doors_limits_are_the_codes(page, row, limit):
    assert f"| {row} | {limit}" in (DOCS / "playing" / f"{page}.md").read_text(encoding="utf-8")


def test_every_file_that_the_manual_names_exists():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    named = set(re.findall(r"`((?:netcore|tui|website|tests)/[a-z0-9_/.]*)`", text))
    assert len(named) > 40 and [path for path in named if not (ROOT / path).exists()] == []
