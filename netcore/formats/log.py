"""The records of a `.boolog` file, and how they drive a table."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import BinaryIO, Literal

from netcore.codec import Value, at_most, fields
from netcore.crypto import parallel
from netcore.errors import Malformed, TooNew
from netcore.formats.framing import LOG_MAGIC, Records
from netcore.games.base import Game
from netcore.games.limits import MAX_SEATS
from netcore.phrases import phrase
from netcore.pieces import Pieces
from netcore.table.charter import Charter, SignedCharter
from netcore.table.dealer import Notes
from netcore.table.messages import Message, MessageKind
from netcore.table.protocol1 import Protocol1Table
from netcore.table.protocol2 import Protocol2Table
from netcore.table.table import AdmitResult, Table

MAX_STEP_MESSAGES = 2 * MAX_SEATS  # a move and a vote each
_TABLES: dict[int, type[Table]] = {1: Protocol1Table, 2: Protocol2Table, 3: Table}  # by protocol

FindRules = Callable[[str, int], type[Game] | None]


def charter_record(signed: SignedCharter) -> Value:
    return ["charter", signed.wire()]


def record_of(
    tag: Literal["step", "open", "evidence", "done", "leave"], messages: Iterable[Message]
) -> Value:
    """Return any record after the charter. `apply` says what each kind may hold."""
    return [tag, [message.wire() for message in messages]]


def open_table(record: Value, version: int, find: FindRules) -> Table:
    """The table that a log's first record sets up."""
    tag, signed = fields(record, 2)
    if tag != "charter":
        raise Malformed(phrase("it does not begin with a charter"))
    charter = SignedCharter.read(signed).charter
    if charter.protocol != version:
        raise Malformed(phrase("its format version is not that of its protocol"))
    return table_for(charter, {}, find)


def table_for(charter: Charter, notes: Notes, find: FindRules) -> Table:
    rules = find(charter.terms.game, charter.rules_version)
    if rules is None:
        raise TooNew(
            phrase(
                "it plays {game} by version {version} of its rules, which this program does not "
                "have; upgrade monsterboo",
                game=repr(charter.terms.game),
                version=charter.rules_version,
            )
        )
    return _TABLES[charter.protocol](charter, rules, notes)


def read_record(charter: Charter, record: Value) -> tuple[Value, tuple[Message, ...]]:
    """A later record's tag, and its messages with their signatures checked."""
    tag, listed = fields(record, 2)
    messages = at_most(MAX_STEP_MESSAGES, Message.parse, listed)
    return tag, tuple(parallel.run_jobs(lambda message: message.authenticate(charter), messages))


def messages_in(file: BinaryIO) -> Pieces[tuple[Message, ...]]:
    """Return the messages of a log's steps and signatures, unchecked, as far as it can be read."""
    messages: list[Message] = []
    with suppress(OSError, Malformed):
        for tag, listed in (fields(record, 2) for record in Records(file, LOG_MAGIC)):
            if tag not in ("charter", "evidence"):
                messages += at_most(MAX_STEP_MESSAGES, Message.parse, listed)
            yield
    return tuple(messages)


def apply(table: Table, tag: Value, messages: tuple[Message, ...]) -> None:
    """Feed the table a later record. One that is out of place is damage, and blames nobody."""
    match tag, messages:
        case "step", _:
            _apply_step(table, messages)
        case "open", (_, *_):
            for message in messages:
                is_taken = table.admit(message) is AdmitResult.TAKEN
                if not is_taken or message not in table.open_messages():
                    raise Malformed(phrase("a message of the open step is out of place"))
        case "evidence", _:
            if table.accuse(messages) is not AdmitResult.EVIDENCE:
                raise Malformed(phrase("what it gives as evidence proves nothing"))
        case "done", (done,) if done.kind is MessageKind.DONE:
            if table.admit(done) is not AdmitResult.TAKEN:
                raise Malformed(phrase("a signature of the result is out of place"))
        case "leave", (notice,) if notice.kind is MessageKind.LEAVE:
            if table.admit(notice) is not AdmitResult.TAKEN or notice.seat not in table.pending:
                raise Malformed(phrase("a notice of leaving is out of place"))
        case _:
            raise Malformed(phrase("a record is of no known kind"))


def _apply_step(table: Table, messages: tuple[Message, ...]) -> None:
    logged = table.open_messages()
    for message in (each for each in messages if each not in logged):
        here = message.kind is MessageKind.LEAVE or message.step == table.step.number
        if not here or table.admit(message) is not AdmitResult.TAKEN:
            raise Malformed(phrase("a message is out of place"))
    ballot = next(iter(table.step.ballots()), None)
    if not table.can_close(ballot) or table.closing_messages(ballot) != messages:
        raise Malformed(phrase("a step does not have the messages that close it"))
    table.close(ballot)
