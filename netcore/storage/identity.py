"""The long-lived key by which friends know a player from one game to the next."""

import re
import secrets

from netcore.codec import Value
from netcore.crypto.signing import SEED_SIZE, Signer, derive, fingerprint
from netcore.errors import Problem, cause_of
from netcore.phrases import phrase
from netcore.ports.store import Store
from netcore.storage.names import IDENTITY_FILE

MAX_FILE_BYTES = 1_024

_HEADER = "monsterboo identity 1"  # not translated
_FORM = re.compile(rf"{_HEADER}\s+([0-9a-f]{{{2 * SEED_SIZE}}})")


def load_identity(store: Store) -> Signer:
    """Return the player's key, which is made on first use."""
    if not store.info(IDENTITY_FILE):
        store.save(IDENTITY_FILE, _written(secrets.token_bytes(SEED_SIZE)), replace=False)
    return Signer(_read(store))


def replace_identity(store: Store, seed: bytes | None) -> str:
    """Store the key of this seed, or else a random one, and return its fingerprint."""
    seed = seed or secrets.token_bytes(SEED_SIZE)
    store.save(IDENTITY_FILE, _written(seed))
    return fingerprint_of(seed)


def fingerprint_of(seed: bytes) -> str:
    return fingerprint(Signer(seed).public)


def derived_seed(store: Store, label: str, *parts: Value) -> bytes:
    """A secret that lasts as long as the player's key, and reveals nothing of it."""
    return derive(_read(store), label, *parts)


def own_fingerprint(store: Store) -> str | None:
    """Return None if there is no key: a command that only reads should not make one, or fail."""
    try:
        return fingerprint_of(_read(store))
    except Problem:
        return None


def seed_in(content: bytes) -> bytes | None:
    """Return the seed in the content of an identity's file, unless that is not one."""
    form = _FORM.fullmatch(content.decode("utf-8-sig", "replace").strip())
    return bytes.fromhex(form[1]) if form else None


def _written(seed: bytes) -> bytes:
    return f"{_HEADER}\n{seed.hex()}\n".encode()


def _read(store: Store) -> bytes:
    path = store.locate(IDENTITY_FILE)
    try:
        with store.open(IDENTITY_FILE) as file:
            seed = seed_in(file.read(MAX_FILE_BYTES))
    except OSError as error:
        raise Problem(
            phrase("Cannot read {path} ({why}); check who owns it.", path=path, why=cause_of(error))
        ) from error
    if seed is None:
        raise Problem(
            phrase(
                "Your identity in {path} is damaged; restore it from a backup, or move it away "
                "to start with a new one.",
                path=path,
            )
        )
    return seed
