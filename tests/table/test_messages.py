"""Reading a message from the wire or from a log."""

import pytest

from netcore.codec import encode
from netcore.errors import Malformed
from netcore.table.messages import Message, MessageKind

CONTENT = encode([bytes(32), 0, bytes(32), 0, b""])


@pytest.mark.parametrize("kind", ["shout", 7, []])
def test_a_message_of_an_unknown_kind_is_refused_as_such(kind):
    assert Message.parse([MessageKind.MOVE.value, CONTENT, bytes(64)]).kind is MessageKind.MOVE
    with pytest.raises(Malformed, match="a message is of no known kind"):
        Message.parse([kind, CONTENT, bytes(64)])
