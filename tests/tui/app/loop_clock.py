"""Makes Textual and the app tell the time by the event loop, which may run in virtual time."""

import asyncio
import pkgutil
import time
from functools import cache
from importlib import import_module

import tui.app
import tui.games
import tui.present
from tests.support.virtual_time import VirtualLoop


def now():
    try:
        return asyncio.get_running_loop().time()
    except RuntimeError:  # in a thread, or in a test with no loop
        return time.monotonic()


@cache
def _modules_that_read_the_clock():
    packages = (tui.app, tui.games, tui.present)
    names = [m.name for p in packages for m in pkgutil.walk_packages(p.__path__, f"{p.__name__}.")]
    names += ["textual._wait", "textual.widget"]
    modules = (import_module(name) for name in names if not name.endswith((".unix", ".windows")))
    return [module for module in modules if hasattr(module, "monotonic")]


def _run_without_a_thread(loop, _executor, job, *arguments):
    async def run():
        return job(*arguments)

    return loop.create_task(run())


def follow_the_loop(patch):
    for module in _modules_that_read_the_clock():
        patch.setattr(module, "monotonic", now)
    patch.setattr("textual._time.get_time", now)
    # After a key, Textual's pilot waits until the process is idle. Virtual time passes only then.
    patch.setattr("textual._wait.process_time", lambda: 0.0)
    patch.setattr(VirtualLoop, "run_in_executor", _run_without_a_thread)
