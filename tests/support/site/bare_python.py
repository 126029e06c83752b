"""The built site's Python in Chromium, with no game: it runs a test's own module."""

import pickle
from base64 import b64decode, b64encode
from contextlib import contextmanager
from pathlib import Path

from tests.support.site.server import BUILT

PATIENCE = 240_000  # milliseconds, for one call

_WORKER = """
import { startPython } from "./program/python.js";
const started = startPython({});
self.onmessage = async ({ data: code }) => {
  try {
    self.postMessage({ result: await (await started).runPythonAsync(code) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
"""
_RUN = """([code, patience]) => new Promise((resolve) => {
  window.worker ??= new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = (event) => resolve({ error: event.message ?? "the worker does not load" });
  setTimeout(() => resolve({ error: "no answer" }), patience);
  worker.postMessage(code);
})"""
_CALL = """
import base64, inspect, pickle
result = {name}(*pickle.loads(base64.b64decode({arguments!r})))
base64.b64encode(pickle.dumps(await result if inspect.iscoroutine(result) else result, 4)).decode()
"""


class BarePython:
    """Arguments and results are pickled."""

    def __init__(self, tab):
        self._tab = tab

    def run(self, code):
        """Return the value of its last expression."""
        answer = self._tab.evaluate(_RUN, [code, PATIENCE])
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def load(self, module):
        """Run a module, which may import only what the site has."""
        self.run(Path(module.__file__).read_text(encoding="utf-8"))

    def call(self, function, *arguments):
        """Call the browser's copy of a function of a loaded module."""
        code = _CALL.format(name=function.__name__, arguments=b64encode(pickle.dumps(arguments)))
        return pickle.loads(b64decode(self.run(code)))


@contextmanager
def bare_python(town, name="bare"):
    (site := town.folder / f"{name}-site").mkdir()
    (site / "program").symlink_to(next(BUILT.glob("*/python.js")).parent)
    (site / "worker.js").write_text(_WORKER)
    (site / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    with town.device(name, site=site) as device:
        yield BarePython(device.open())
