"""A plain host of static files, on the loopback of one machine of a test's network."""

import ssl
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.processes import ROOT

BUILT = ROOT / "build" / "site"


class Files(SimpleHTTPRequestHandler):
    """It serves the site under a path, as a host that is shared does."""

    def __init__(self, *connection, host):
        self._host = host
        super().__init__(*connection, directory=host.folder)

    def translate_path(self, path):
        self._host.asked.append(path)
        return super().translate_path(path.removeprefix("/boo"))

    def copyfile(self, source, outputfile):
        with suppress(ConnectionError):
            outputfile.writelines(self._host.pieces(self.path, source.read()))

    def log_message(self, *_):
        pass


class StaticHost:
    """`folder` may be changed, to publish another version. `asked` has every request's path."""

    def __init__(self, folder=BUILT):
        self.folder, self.asked, self.url = folder, [], None
        self.pieces = lambda _path, content: [content]  # replace it to slow, cut or alter a file

    def go_away(self):
        self._server.shutdown()
        self._server.server_close()

    @contextmanager
    def serving(self, port=0):
        """It listens in this thread's network. To a browser, localhost is as good as https."""
        with ThreadingHTTPServer(("127.0.0.1", port), partial(Files, host=self)) as server:
            self._server = server
            self.url = f"http://localhost:{server.server_port}/boo/"
            with _running(server):
                yield self

    @contextmanager
    def serving_https(self, address, pem):
        """`pem` is a file with a key and its certificate."""
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(pem)
        with ThreadingHTTPServer((address, 443), partial(Files, host=self)) as server:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
            self.url = f"https://{address}/boo/"
            with _running(server):
                yield self


@contextmanager
def _running(server):
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
