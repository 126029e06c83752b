"""Whatever answers at a relay's address, the player gets a sentence."""

import asyncio
import socket
import ssl
import struct
from contextlib import suppress

import pytest

from netcore.address import RelayUrl
from netcore.platform.online.diagnosis import why_not_let_in
from tests.support.certificates import Authority


def serve_once(server, context, says, reset):
    with suppress(OSError):
        line, _ = server.accept()
        with line, line.dup() as bare:
            bare.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))
            if context:
                context.wrap_socket(line, server_side=True).close()
            bare.sendall(says)


@pytest.mark.parametrize("reset", [False, True], ids=["closes", "resets"])
@pytest.mark.parametrize("says", [b"", b"HTTP", b"\xff" * 99], ids=["nothing", "little", "noise"])
@pytest.mark.parametrize("tls", [False, True], ids=["at once", "after TLS"])
async def test_a_server_that_breaks_off(tmp_path, caplog, tls, says, reset):
    Authority().certify("127.0.0.1", tmp_path / "pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "pem")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        url = RelayUrl.parse(f"https://127.0.0.1:{server.getsockname()[1]}")
        sentence, _ = await asyncio.gather(
            why_not_let_in((url,), (), public=False),
            asyncio.to_thread(serve_once, server, tls and context, says, reset),
        )
    assert "says nothing" in str(sentence) or "Something else answers" in str(sentence)
    assert not caplog.records
