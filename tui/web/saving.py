"""Where a web page goes. No file is overwritten unasked, and no log ever."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_downloads_path

from netcore.errors import Problem
from netcore.formats.framing import LOG_MAGIC
from netcore.formats.replay import Replay
from netcore.platform import disk
from netcore.platform.home import VARIABLE, Home, draft_in
from tui.web import page

FOLDER = "pages"


class Taken(Problem):
    """There is a file of that name."""


def save(content: bytes, target: Path, *, replace: bool = False) -> None:
    """Whole or not at all. If `target` is a link, what it leads to is written."""
    try:
        if os.path.lexists(target):
            _check_it_may_go(target, replace)
        real = Path(os.path.realpath(target))
        with draft_in(real.parent, mode=0o666) as draft:
            draft.write(content)
            draft.close()
            disk.replace(Path(draft.name), real)
    except OSError as error:
        raise Problem(f"Cannot write {target} ({error.strerror}); choose another place.") from error


def save_beside_others(replay: Replay, log: Path, home: Home) -> Path:
    """Among the downloads, where a chat program looks; or in a home that was chosen."""
    folder = user_downloads_path()
    if os.environ.get(VARIABLE) or not folder.is_dir():
        with home.writing():
            (folder := home.path / FOLDER).mkdir(mode=0o700, parents=True, exist_ok=True)
    content, stem = page.render(replay, log, home), page.stem(replay)
    names = (f"{stem}{f'-{number}' * (number > 1)}.html" for number in count(1))
    while True:
        with suppress(Taken):
            if not _holds(target := folder / next(names), content):
                save(content, target)
            return target


def on_saving(replay: Replay, log: Path, target: Path) -> Iterator[str]:
    yield f"The page is at {target}"
    yield "Send that one file to anyone: it opens in a browser, with no network."
    yield from page.what_is_missing(replay, log)


def _check_it_may_go(target: Path, replace: bool) -> None:
    if not target.is_file():
        raise Taken(f"{target} is not an ordinary file; give the page a name of its own.")
    if _holds(target, LOG_MAGIC):
        raise Taken(f"{target} is a log; give the page a name of its own, ending in .html.")
    if not replace:
        raise Taken(f"{target} exists already; choose another name, or add --force to replace it.")


def _holds(path: Path, start: bytes) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(start)) == start
    return False
