"""The long-lived key by which friends know a player from one game to the next."""

import re
import secrets

from netcore.cards.signing import SEED_SIZE, Signer, fingerprint
from netcore.errors import Problem
from netcore.record.home import Home

FILE = "identity.key"
MAX_FILE_BYTES = 1_024

_HEADER = "monsterboo identity 1"
_FORM = re.compile(rf"{_HEADER}\s+([0-9a-f]{{{2 * SEED_SIZE}}})")


def load_identity(home: Home) -> Signer:
    """The player's key, made on first use."""
    with home.writing():
        new = not (home.path / FILE).exists()
    if new:
        home.save(FILE, f"{_HEADER}\n{secrets.token_hex(SEED_SIZE)}\n".encode(), replace=False)
    return _read(home)


def own_fingerprint(home: Home) -> str | None:
    """For commands that only read, and so should neither make a key nor fail for lack of one."""
    try:
        return fingerprint(_read(home).public)
    except Problem:
        return None


def _read(home: Home) -> Signer:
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
    return Signer(bytes.fromhex(form[1]))
