"""The long-lived key by which friends know a player from one game to the next."""

import re
import secrets

from netcore.codec import Value
from netcore.crypto.signing import SEED_SIZE, Signer, derive, fingerprint
from netcore.errors import Problem
from netcore.platform import disk
from netcore.platform.home import Home

FILE = "identity.key"
MAX_FILE_BYTES = 1_024

_HEADER = "monsterboo identity 1"
_FORM = re.compile(rf"{_HEADER}\s+([0-9a-f]{{{2 * SEED_SIZE}}})")


def load_identity(home: Home) -> Signer:
    """The player's key, made on first use."""
    with home.writing():
        new = not (home.path / FILE).exists()
    if new:
        home.save(FILE, _written(secrets.token_bytes(SEED_SIZE)), replace=False)
    disk.keep_private(home.path / FILE)
    return Signer(_read(home))


def replace_identity(home: Home, seed: bytes | None) -> str:
    """With the key of this seed, or else a random one. Gives its fingerprint."""
    seed = seed or secrets.token_bytes(SEED_SIZE)
    home.save(FILE, _written(seed))
    return fingerprint(Signer(seed).public)


def derived_seed(home: Home, label: str, *parts: Value) -> bytes:
    """A secret that lasts as long as the player's key, and reveals nothing of it."""
    return derive(_read(home), label, *parts)


def own_fingerprint(home: Home) -> str | None:
    """For commands that only read, and so should neither make a key nor fail for lack of one."""
    try:
        return fingerprint(Signer(_read(home)).public)
    except Problem:
        return None


def _written(seed: bytes) -> bytes:
    return f"{_HEADER}\n{seed.hex()}\n".encode()


def _read(home: Home) -> bytes:
    path = home.path / FILE
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            form = _FORM.fullmatch(file.read(MAX_FILE_BYTES).strip())
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror}); check who owns it.") from error
    if form is None:
        raise Problem(
            f"Your identity in {path} is damaged; restore it from a backup, "
            "or move it away to start with a new one."
        )
    return bytes.fromhex(form[1])
