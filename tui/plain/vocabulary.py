"""The commands that can be typed, each with its line of help, and how to recognise one.

A command is named by its English word, which works in every language.
"""

from collections.abc import Iterable
from typing import NamedTuple

from netcore.phrases import Phrase, phrase, phrase_in
from tui.language import _, say
from tui.plain.room_vocabulary import ROOM_COMMANDS
from tui.present.data import Action


class TypedCommand(NamedTuple):
    """A command's word, and what the help says that it does."""

    word: Phrase
    about: Phrase
    argument: Phrase | None = None  # what may follow the word


_COMMANDS = {
    "say": TypedCommand(phrase_in("command", "say"), phrase("chat"), phrase("WORDS")),
    "taunt": TypedCommand(
        phrase_in("command", "taunt"),
        phrase("tease the others; with no number, hear the choices"),
        phrase("NUMBER"),
    ),
    "look": TypedCommand(phrase_in("command", "look"), phrase("describe the table")),
    "who": TypedCommand(
        phrase_in("command", "who"), phrase("the players, the check words and other details")
    ),
    "window": TypedCommand(
        phrase_in("command", "window"),
        phrase("a longer time to shout Boo, for you alone"),
        phrase("SECONDS"),
    ),
    "mute": TypedCommand(
        phrase_in("command", "mute"), phrase("turn taunts and what the bots say off, or on again")
    ),
    "rules": TypedCommand(phrase_in("command", "rules"), phrase("how to play")),
    "leave": TypedCommand(
        phrase_in("command", "leave"), phrase("go for tonight, giving up any seat")
    ),
    "help": TypedCommand(phrase_in("command", "help"), phrase("this list")),
    "hint": TypedCommand(phrase_in("command", "hint"), phrase("a good move, and why")),
    "count": TypedCommand(
        phrase_in("command", "count"),
        phrase("what you could have worked out about the hidden cards"),
    ),
    "wait": TypedCommand(phrase_in("command", "wait"), phrase("give whoever is away more time")),
    "pause": TypedCommand(
        phrase_in("command", "pause"), phrase("stop the game from your next turn, or play on")
    ),
    "away": TypedCommand(
        phrase_in("command", "away"), phrase("let a bot play for you until you press Enter")
    ),
    "resign": TypedCommand(
        phrase_in("command", "resign"), phrase("give up this game, and stay in the room")
    ),
    "room": TypedCommand(phrase_in("command", "room"), phrase("go back to the room")),
    "rematch": TypedCommand(phrase_in("command", "rematch"), phrase("play again")),
    "replay": TypedCommand(phrase_in("command", "replay"), phrase("the game, with the cards open")),
    "review": TypedCommand(phrase_in("command", "review"), phrase("how good your choices were")),
    "page": TypedCommand(phrase_in("command", "page"), phrase("save the game as a web page")),
    "share": TypedCommand(
        phrase_in("command", "share"), phrase("the result in a few lines, for a chat")
    ),
}
_WORDS = {command: each.word for command, each in (*ROOM_COMMANDS.items(), *_COMMANDS.items())}
_WITH_ARGUMENT = {
    *(command for command, each in ROOM_COMMANDS.items() if each.takes_argument),
    *(command for command, each in _COMMANDS.items() if each.argument),
}
_OTHER_NAMES = {
    **dict.fromkeys(("?", "h"), "help"),
    **dict.fromkeys(("q", "quit", "exit"), "leave"),
    **dict.fromkeys(("t", "chat"), "say"),
    **dict.fromkeys(("l", "table", "hand"), "look"),
}


def word_for(command: str) -> str:
    """Return what the player types for a command, in their language."""
    return say(_WORDS.get(command, command))


def by_command(action: Action) -> str:
    """Say how to do an action in line mode, as the start of a sentence."""
    return _("Type {command}", command=word_for(action.id))


def command_in(text: str) -> str | None:
    """Return the command that a line begins with, if any. A slash may come before it."""
    word, *more = text.casefold().removeprefix("/").split() or [""]
    words = _OTHER_NAMES | {word_for(each).casefold(): each for each in _WORDS}
    command = word if word in _WORDS else words.get(word)
    # "start already!" is chat that lacks its `say`.
    return command if not more or command in _WITH_ARGUMENT else None


def argument_in(text: str) -> str:
    """Return what follows the command in a line."""
    return " ".join(text.split()[1:])


def command_help(actions: Iterable[Action], *also: str) -> list[str]:
    """Return a line for each command that is among these actions, or is named."""
    wanted = {*also, *(action.id for action in actions if not action.refusal)}
    return [
        f"{' '.join(map(say, filter(None, (word, argument))))}: {say(about)}"
        for command, (word, about, argument) in _COMMANDS.items()
        if command in wanted
    ]
