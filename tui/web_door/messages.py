"""What a page may send, and the check of its shape. Nothing else gets past the door."""

import json
from typing import NamedTuple

from tui.web.frames import Tap

MAX_VALUES = 32  # in one tap


class Knock(NamedTuple):
    """A page's first message."""

    words: str
    token: str
    language: str  # may be empty


class SeatAnswer(NamedTuple):
    """Which waiting seat a newcomer says is theirs. Any other `id` means none."""

    id: str


class Heartbeat(NamedTuple):
    """A page asks whether its link is alive, since a script cannot send a WebSocket's own ping."""


PageMessage = Knock | SeatAnswer | Heartbeat | Tap


def read_message(data: bytes) -> PageMessage | None:
    """Return None unless it is one of the messages above. None is more than two levels deep."""
    try:
        message = json.loads(data.decode())
    except (ValueError, RecursionError):
        return None
    if not isinstance(message, dict):
        return None
    values = message.pop("values", {})
    if not (_is_flat(message) and _is_flat(values)):
        return None
    match _whole(message):
        case {"type": "ping"}:
            return Heartbeat()
        case {"type": "knock", "words": words, "token": token, **rest}:
            return Knock(words, token, rest.get("language", ""))
        case {"type": "answer", "id": chosen}:
            return SeatAnswer(chosen)
        case {"type": "tap", "screen": screen, "step": step, "action": action}:
            return Tap(screen, step, action, _whole(values))
    return None


def _is_flat(value: object) -> bool:
    return (
        isinstance(value, dict)
        and len(value) <= MAX_VALUES
        and all(isinstance(each, str) for each in value.values())
    )


def _whole(texts: dict[str, str]) -> dict[str, str]:
    """Replace any half of a surrogate pair, which a browser sends when it has cut an emoji."""
    return {key: text.encode(errors="replace").decode() for key, text in texts.items()}
