"""The commands that can be typed, each with its line of help, and how to recognise one.

A command is named by its English word, which works in every language.
"""

from collections.abc import Iterable

from netcore.phrases import phrase, phrase_in
from tui.language import _, say
from tui.plain.room_vocabulary import ROOM_COMMANDS, TypedCommand
from tui.present.data import Action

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
    **ROOM_COMMANDS,
}
_OTHER_NAMES = {
    **dict.fromkeys(("?", "h"), "help"),
    **dict.fromkeys(("q", "quit", "exit"), "leave"),
    **dict.fromkeys(("t", "chat"), "say"),
    **dict.fromkeys(("l", "table", "hand"), "look"),
}


def word_for(command: str) -> str:
    """Return what the player types for a command, in their language."""
    return say(_COMMANDS[command].word) if command in _COMMANDS else command


def by_command(action: Action) -> str:
    """Say how to do an action in line mode, as the start of a sentence."""
    return _("Type {command}", command=word_for(action.id))


def command_in(text: str) -> str | None:
    """Return the command that a line begins with, if any. A slash may come before it."""
    word, *more = text.casefold().removeprefix("/").split() or [""]
    words = _OTHER_NAMES | {word_for(each).casefold(): each for each in _COMMANDS}
    command = word if word in _COMMANDS else words.get(word)
    # "start already!" is chat that lacks its `say`.
    return command if command and (not more or _COMMANDS[command].argument) else None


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
