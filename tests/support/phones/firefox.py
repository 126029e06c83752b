"""The real Firefox, driven by WebDriver BiDi, which it speaks with no driver."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.phones.phone import PORTRAIT
from tests.support.phones.player import PagePlayer
from tests.support.processes import PATIENCE, wait_until

# BiDi tells nothing of a WebSocket, so this passes on what the page's own receives.
_EAVESDROP = """(tell) => {
  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", ({ data }) => tell(data));
    }
  };
}"""


@contextmanager
def firefox(folder, link, kind=None):
    """It has this thread's network, from which no route may lead out."""
    (profile := folder / "firefox").mkdir(exist_ok=True)
    command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with (said := profile / "said").open("w") as file:
        environment = os.environ | {"HOME": str(profile)}
        process = subprocess.Popen(command, env=environment, stdout=file, stderr=file)
    try:
        address = wait_until(lambda: re.search(r"listening on (ws://\S+)\n", said.read_text()))[1]
        with connect(f"{address}/session", max_size=None, proxy=None) as socket:
            yield (page := (kind or FirefoxPage)(socket, link))
            assert page.trouble == []
    finally:
        process.kill()
        process.wait(PATIENCE)


class FirefoxPage(PagePlayer):
    """Firefox's one tab, at a phone's size. `trouble` has its errors and its console's lines."""

    eavesdrop = _EAVESDROP

    def __init__(self, socket, link):
        super().__init__()
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("session.subscribe", events=["script.message", "log.entryAdded"])
        channel = {"type": "channel", "value": {"channel": "socket"}}
        self._call(
            "script.addPreloadScript", functionDeclaration=self.eavesdrop, arguments=[channel]
        )
        viewport = dict(zip(("width", "height"), PORTRAIT, strict=True))
        self._call("browsingContext.setViewport", context=self._tab, viewport=viewport)
        self._call("browsingContext.navigate", context=self._tab, url=link, wait="complete")

    def evaluate(self, function, argument=None):
        expression = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        how = {"target": {"context": self._tab}, "awaitPromise": False}
        answer = self._call("script.evaluate", expression=expression, **how)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def type_name(self, name):
        self.evaluate("() => document.querySelector('input:not([type=radio])').select()")
        keys = [{"type": way, "value": key} for key in name for way in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keys", "actions": keys})

    def set_files(self, path):
        """Answer the page's file picker."""
        selector = {"type": "css", "value": "input[type=file]"}
        [picker] = self._call("browsingContext.locateNodes", context=self._tab, locator=selector)[
            "nodes"
        ]
        element = {"sharedId": picker["sharedId"]}
        self._call("input.setFiles", context=self._tab, element=element, files=[str(path)])

    def touch(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self._perform({"type": "pointer", "id": "pointer", "actions": [move, *press]})

    def pause(self):
        time.sleep(0.01)
        self._call("session.status")

    def _perform(self, source):
        self._call("input.performActions", context=self._tab, actions=[source])

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if answer["method"] == "script.message":
                self.receive(answer["params"]["data"]["value"])
            else:
                self.trouble.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]
