"""Where a web page goes. No file is overwritten unasked, and no log ever."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_downloads_path

from netcore.errors import Problem, cause_of
from netcore.formats.framing import LOG_MAGIC
from netcore.formats.replay import Replay
from netcore.platform import disk
from netcore.platform.home import VARIABLE, Home, draft_in
from tui.language import _
from tui.present.sharing import where_the_page_is
from tui.web import replay_page as page

FOLDER = "pages"


class NameInUse(Problem):
    """A page cannot be saved under a name, because something else has that name."""


def save(content: bytes, target: Path, *, replace: bool = False) -> None:
    """Write a page whole or not at all. If `target` is a link, what it leads to is written."""
    try:
        if os.path.lexists(target):
            _check_replaceable(target, replace)
        real = Path(os.path.realpath(target))
        with draft_in(real.parent, mode=0o666) as draft:
            draft.write(content)
            draft.close()
            disk.replace(Path(draft.name), real)
    except OSError as error:
        places = {"path": str(target), "cause": cause_of(error)}
        raise Problem(
            _("Cannot write {path} ({cause}); choose another place.", **places)
        ) from error


def save_beside_others(replay: Replay, log: Path, home: Home) -> Path:
    """Save the page under a free name, and return its path.

    It goes among the downloads, where a chat program looks. If the player has chosen a home, or
    there is no downloads folder, it goes into the home.
    """
    folder = user_downloads_path()
    if os.environ.get(VARIABLE) or not folder.is_dir():
        with home.writing():
            (folder := home.path / FOLDER).mkdir(mode=0o700, parents=True, exist_ok=True)
    content, stem = page.render(replay, log, home), page.stem(replay)
    names = (f"{stem}{f'-{number}' * (number > 1)}.html" for number in count(1))
    while True:
        with suppress(NameInUse):
            if not _starts_with(target := folder / next(names), content):
                save(content, target)
            return target


def on_saving(replay: Replay, log: Path, target: Path) -> Iterator[str]:
    yield from where_the_page_is(str(target))
    yield from page.what_is_missing(replay, log)


def _check_replaceable(target: Path, replace: bool) -> None:
    path = str(target)
    if not target.is_file():
        raise NameInUse(
            _("{path} is not an ordinary file; give the page a name of its own.", path=path)
        )
    if _starts_with(target, LOG_MAGIC):
        raise NameInUse(
            _("{path} is a log; give the page a name of its own, ending in .html.", path=path)
        )
    if not replace:
        raise NameInUse(
            _(
                "{path} exists already; choose another name, or add --force to replace it.",
                path=path,
            )
        )


def _starts_with(path: Path, start: bytes) -> bool:
    """Return whether the path is a file that begins with these bytes."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(start)) == start
    return False
