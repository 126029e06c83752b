"""The real Chromium, in a network namespace with nothing in it."""

import shlex
import shutil
import subprocess
from contextlib import contextmanager
from importlib.util import find_spec

WHOLE = "chromium"
SHELL = "chromium-headless-shell"  # the same engine; it spares each page the cost of a window
NO_NETWORK = ["unshare", "--map-root-user", "--net"]
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-first-run"),
]
PATIENCE = 60_000  # milliseconds


def why_no_browser():
    for program in (WHOLE, SHELL):
        if not shutil.which(program):
            return f"{program} is not installed; .ci/run shows how"
    if not find_spec("playwright"):
        return "Playwright is not installed; run: make .venv/.browser"
    if not shutil.which("unshare") or subprocess.run([*NO_NETWORK, "true"], timeout=30).returncode:
        return "the browser's network cannot be taken away here"
    return None


def chromium(folder):
    program = folder / "chromium"
    program.write_text(f'#!/bin/sh\nexec {shlex.join([*NO_NETWORK, SHELL])} "$@"\n')
    program.chmod(0o700)
    return launched(program)


@contextmanager
def launched(program=WHOLE):
    """By default it has this thread's network, from which no route may lead out."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = shutil.which(program)
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS, timeout=PATIENCE)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def opened(browser, path, width=1280, height=800, **options):
    """Fails if the page says anything to the console, raises, or asks for anything but itself."""
    trouble = []
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, trouble.append)
        page.on("request", lambda asked: asked.url == path.as_uri() or trouble.append(asked))
        page.goto(path.as_uri())
        if options.get("java_script_enabled", True):
            page.wait_for_selector(".replay .board")
        yield page
    assert trouble == []
