"""The folder where a player's identity, settings, logs, saved seats and rooms are kept."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO, Self

from netcore.errors import Problem
from netcore.platform import disk

VARIABLE = "MONSTERBOO_HOME"


@dataclass(frozen=True, slots=True)
class Home:
    path: Path

    @classmethod
    def default(cls) -> Self:
        if chosen := os.environ.get(VARIABLE):
            return cls(Path(os.path.expanduser(chosen)).absolute())  # noqa: PTH111 (never raises)
        from platformdirs import user_data_path

        return cls(user_data_path("monsterboo", appauthor=False))

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def seats(self) -> Path:
        return self.path / "seats"

    @property
    def rooms(self) -> Path:
        return self.path / "rooms"

    def prepare(self) -> None:
        """Make the folders, and fail now rather than in mid-game if they cannot be written."""
        with self.writing():
            for folder in (self.path, self.logs, self.seats):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                with draft_in(folder):
                    pass
        for folder in (self.seats, self.rooms):
            disk.keep_private(folder)

    def save(self, name: str, content: bytes, *, replace: bool = True) -> None:
        """Write an owner-only file, whole or not at all. Without `replace`, the first one wins.

        If it is a link, its target is written.
        """
        path = self.path / name
        with self.writing():
            for folder in (self.path, path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_link = path.is_symlink()
        target = Path(os.path.realpath(path))
        with _writing_through(path, target) if is_link else self.writing():
            with draft_in(target.parent) as file:
                file.write(content)
                file.flush()
                disk.sync(file.fileno())
                file.close()  # Windows renames no open file
                _publish(Path(file.name), target, replace)
            disk.sync_folder(target.parent)

    def set_aside(self, name: str, content: bytes) -> None:
        """Keep a copy of a damaged file that is about to be written afresh."""
        names = (f"{name}.broken-{number}" for number in count(1))
        self.save(next(each for each in names if not (self.path / each).exists()), content)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Problem(
                f"Cannot write to {self.path} ({error.strerror}); "
                f"fix that, or set {VARIABLE} to a folder that you can write to."
            ) from error


@contextmanager
def _writing_through(link: Path, target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(
            f"{link} is a link to {target}, which cannot be written ({error.strerror}); "
            "fix that, or remove the link."
        ) from error


@contextmanager
def draft_in(folder: Path, mode: int = 0o600) -> Iterator[BinaryIO]:
    """Not from `tempfile`, which on Windows tries two billion names in a folder that refuses it."""
    path = folder / f".draft-{secrets.token_hex(8)}"
    try:
        with open(path, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
    finally:
        with suppress(OSError):
            path.unlink()


def _publish(draft: Path, target: Path, replace: bool) -> None:
    if not replace:
        try:
            return os.link(draft, target)
        except OSError:  # it exists already, or the file system has no hard links
            if target.exists():
                return None
    disk.replace(draft, target)
    return None
