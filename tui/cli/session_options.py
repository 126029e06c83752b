"""The options of the commands that start a session: for one's seat, the table, and hosting."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address, RelayUrl
from netcore.errors import Problem
from netcore.phrases import phrase, phrase_in
from netcore.table.terms import MIN_GRACE, MIN_WINDOW
from tui.cli import options
from tui.cli.commands import Section, option, together
from tui.cli.options import ADDRESS, LEVEL, NAME, NUMBER, SECONDS
from tui.cli.values import Parsed, address, seconds, whole_number
from tui.language import _

if TYPE_CHECKING:
    from netcore.client.scenes import Format

DOOR_OFF = "off"


def _parse_door_port(text: str) -> int | str:
    with suppress(ValueError):
        if 0 <= int(text) <= 65_535:
            return int(text)
    if text.casefold() != DOOR_OFF:
        raise Problem(
            _("“{text}” is no port. Give one from 0 to 65535, or {off}.", text=text, off=DOOR_OFF)
        )
    return DOOR_OFF


def _parse_relay(text: str) -> RelayUrl | Address:
    return RelayUrl.parse(text) if "://" in text else Address.parse(text, DEFAULT_RELAY_PORT)


def _parse_series(text: str) -> "Format":
    from netcore.client.scenes import Format

    return Format.parse(text)


seat = together(
    option(
        "--name",
        value=NAME,
        about=phrase("What the others call you. Default: as in your settings."),
    ),
    options.plain,
    option(
        "--my-window",
        value=SECONDS,
        type=seconds(),
        about=phrase("A longer time to shout, for you alone."),
        section=Section.MORE,
    ),
    option(
        "--auto",
        value=LEVEL,
        type=options.BOT_LEVELS,
        about=phrase("A bot of this level plays for you, and prints JSON for programs."),
        section=Section.MORE,
    ),
    option(
        "--auto-delay",
        value=SECONDS,
        type=seconds(),
        default=0,
        about=phrase("How long that bot waits before each move."),
        section=Section.MORE,
    ),
)
table = together(
    option(
        "--boo-window",
        value=SECONDS,
        type=seconds(MIN_WINDOW),
        about=phrase("The time to shout. Default: 3, or against bots, as their pace has it."),
        section=Section.GAME,
    ),
    option(
        "--turn-clock",
        value=SECONDS,
        type=seconds(),
        about=phrase("The time for a move, or 0 for no limit. Default: 60, or against bots, 0."),
        section=Section.GAME,
    ),
    options.game_options,
    option(
        "--grace",
        value=SECONDS,
        type=seconds(MIN_GRACE),
        about=phrase("How long to wait for a player who has dropped out. Default: 90."),
        section=Section.MORE,
    ),
)
_door = partial(
    option,
    value=phrase_in("value in --help", "PORT"),
    type=Parsed(_parse_door_port),
    section=Section.FRIENDS,
)
doors = together(
    _door(
        "--web",
        about=phrase(
            "Let phones and browsers join on this port, with nothing to install. Port 0 is any "
            "free one. To stop that, give {off}. A saved room remembers which.",
            off=DOOR_OFF,
        ),
    ),
    _door(
        "--ssh",
        about=phrase(
            "Let friends join by SSH on this port, with nothing to install. To stop that, give "
            "{off}. A saved room remembers which.",
            off=DOOR_OFF,
        ),
    ),
)
hosting = together(
    option(
        "--bots",
        value=NUMBER,
        type=whole_number(0),
        default=0,
        about=phrase("How many bots play too."),
    ),
    options.level,
    option(
        "--series",
        value=phrase_in("value in --help", "KIND"),
        type=Parsed(_parse_series),
        about=phrase(
            "Play a series of games: {choices}.",
            choices=", ".join(("first-to:N", "round-robin", "winner-stays:N")),
        ),
        section=Section.GAME,
    ),
    option(
        "--online",
        is_flag=True,
        about=phrase("Let friends anywhere join, with seven words."),
        section=Section.FRIENDS,
    ),
    doors,
    option(
        "--players",
        value=NUMBER,
        type=whole_number(),
        about=phrase("Start as soon as this many are ready, bots included."),
        section=Section.FRIENDS,
    ),
    option(
        "--listen",
        value=ADDRESS,
        type=address(),
        about=phrase(
            "Where it can be reached, as HOST[:PORT]. Port 0 is any free one. Default: every "
            "network, port {port}.",
            port=DEFAULT_PORT,
        ),
        section=Section.MORE,
    ),
    option(
        "--advertise",
        value=ADDRESS,
        type=address(0),
        about=phrase("The address that friends use, if it is another one."),
        section=Section.MORE,
    ),
    option(
        "--relay",
        value=ADDRESS,
        type=Parsed(_parse_relay),
        about=phrase(
            "Go online by the iroh relay at this URL, or meet at the transit relay at this "
            "HOST[:PORT]."
        ),
        section=Section.MORE,
    ),
)
