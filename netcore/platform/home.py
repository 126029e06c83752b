"""The folder where a player's identity, settings, logs, saved seats and rooms are kept."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, Self

from netcore.errors import Problem, cause_of
from netcore.phrases import InEnglish, phrase
from netcore.platform import disk
from netcore.ports.store import FileInfo, StoreLock, WritableFile
from netcore.storage.names import IDENTITY_FILE, LOGS, ROOMS, SEATS

VARIABLE = "MONSTERBOO_HOME"


@dataclass(frozen=True, slots=True)
class Home:
    """The `Store` of a real machine: a folder of files that only their owner can read."""

    path: Path

    @classmethod
    def default(cls) -> Self:
        if chosen := os.environ.get(VARIABLE):
            return cls(Path(os.path.expanduser(chosen)).absolute())  # noqa: PTH111 (never raises)
        from platformdirs import user_data_path

        return cls(user_data_path("monsterboo", appauthor=False))

    def prepare(self) -> None:
        with self.writing():
            for folder in ("", LOGS, SEATS):
                (self.path / folder).mkdir(mode=0o700, parents=True, exist_ok=True)
                with draft_in(self.path / folder):
                    pass
        for name in (SEATS, ROOMS, IDENTITY_FILE):
            disk.keep_private(self.path / name)

    def locate(self, name: str) -> str:
        return str(self.path / name)

    def variable(self, name: str) -> str:
        return os.environ.get(name, "")

    def names_in(self, folder: str) -> list[str]:
        try:
            return os.listdir(self.path / folder)  # noqa: PTH208 (Paths cost too much here)
        except OSError:
            return []

    def info(self, name: str) -> FileInfo | None:
        with suppress(OSError):
            status = os.stat(f"{self.path}/{name}")  # noqa: PTH116 (Paths cost too much here)
            if stat.S_ISREG(status.st_mode):
                return FileInfo(status.st_size, status.st_mtime)
        return None

    def open(self, name: str) -> BinaryIO:
        path = self.path / name
        if not stat.S_ISREG(path.stat().st_mode):  # reading a pipe might never end
            raise OSError(errno.EINVAL, InEnglish.of(phrase("it is not an ordinary file")))
        return path.open("rb")

    def edit(self, name: str) -> WritableFile:
        return disk.DiskFile(self._with_folders(name))

    def append(self, name: str, data: bytes) -> None:
        with open(self._with_folders(name), "ab", opener=partial(os.open, mode=0o600)) as file:
            file.write(data)

    def save(self, name: str, content: bytes, *, replace: bool = True) -> None:
        """If the file is a link, write its target."""
        with self.writing():
            path = self._with_folders(name)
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

    def move(self, name: str, new_name: str) -> None:
        shutil.move(self.path / name, self._with_folders(new_name))  # a link may lead off the disk

    def delete(self, name: str) -> None:
        with suppress(OSError):
            path = self.path / name
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()

    def lock(self, name: str) -> StoreLock | None:
        from netcore.platform.locks import take_lock  # filelock is slow to import

        return take_lock(self._with_folders(name))

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Problem(
                phrase(
                    "Cannot write to {path} ({why}); fix that, or set {variable} to a folder "
                    "that you can write to.",
                    path=str(self.path),
                    why=cause_of(error),
                    variable=VARIABLE,
                )
            ) from error

    def _with_folders(self, name: str) -> Path:
        """Return a file's path, having made the folders that it lies in."""
        path = self.path / name
        for folder in (self.path, path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path


@contextmanager
def _writing_through(link: Path, target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(
            phrase(
                "{link} is a link to {target}, which cannot be written ({why}); fix that, or "
                "remove the link.",
                link=str(link),
                target=str(target),
                why=cause_of(error),
            )
        ) from error


@contextmanager
def draft_in(folder: Path, mode: int = 0o600) -> Iterator[BinaryIO]:
    """Open a temporary file. On Windows, `tempfile` tries two billion names if it is refused."""
    path = folder / f".draft-{os.urandom(8).hex()}"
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
