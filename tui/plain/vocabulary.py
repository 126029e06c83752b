"""The commands that can be typed, each with its line of help, and how to recognise one.

A command is named by its English word, which works in every language.
"""

from collections.abc import Iterable
from typing import NamedTuple

from netcore.bots.base import LEVELS
from netcore.phrases import Phrase, phrase, phrase_in
from tui.language import _, say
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
    known = (*_COMMANDS, *FOR_MEMBERS, *FOR_HOSTS)
    words = _OTHER_NAMES | {word_for(each).casefold(): each for each in known}
    command = word if word in known else words.get(word)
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


FOR_ALL = {
    "say": "say WORDS: chat",
    "look": "look: describe the table",
    "who": "who: the players, their keys and the check words",
    "window": "window SECONDS: a longer time to shout Boo, for you alone",
    "mute": "mute: no more taunts or remarks by bots; mute again brings them back",
    "rules": "rules: how to play",
    "leave": "leave: go for tonight, giving up any seat",
    "help": "help: this list",
}
IN_A_GAME = {
    "hint": "hint: a good move and why, in a game against bots",
    "count": "count: what you could have worked out about the hidden cards",
    "wait": "wait: give whoever is away more time",
    "pause": "pause: stop the game from your next turn; pause again plays on",
    "away": "away: let a bot play for you until you press Enter",
    "resign": "resign: give up this game, and stay in the room",
}
AFTER_A_GAME = {
    "room": "room: go back to the room",
    "rematch": "rematch: play again",
    "replay": "replay: the game, with the cards open",
    "review": "review: your choices, judged",
    "page": "page: save the game as a web page",
    "share": "share: the result in a few lines, for a chat",
}
FOR_MEMBERS = {
    "ready": "ready: play in the next game",
    "unready": "unready: sit out",
    "stop": "stop: stop a countdown",
    "watch": "watch [NUMBER]: follow a table that is in play",
    "score": "score: head to head, of any series, of tonight and of all time",
    "finish": "finish [NUMBER]: play on in a game of yours that is unfinished",
    "calloff": "calloff [NUMBER]: end such a game with no result, if the other player does too",
    "agree": "agree: say yes to a late friend, or to an early end of the series",
    "forfeit": "forfeit: count a game as lost by whoever the series has long waited for",
    "series": "series end, aside, again or withdraw: end it if all agree, put it aside, take it "
    "up again, or forfeit the rest",
    "remove": "remove NAME or NUMBER: send someone away; add keep to keep those whom they let in",
    "block": "block NAME or NUMBER: neither hear nor play with them; unblock undoes it",
    "unblock": "unblock NAME or NUMBER",
    "name": "name NAME: what the others call you",
    "host": "host: take the job if nobody has it; host NAME hands it on",
    "online": "online: let friends anywhere reach you, through relays on the internet",
    "forget": "forget: leave this room for good",
}
FOR_HOSTS = {
    "start": "start: begin the game, with those who are ready",
    "game": "game [GAME] [KEY=VALUE ...]: choose the next game, its options, clock or window",
    "series": "series first-to:N, round-robin, winner-stays:N or off: make the next game a "
    "series. In one: series end, aside, again or withdraw",
    "bot": f"bot [{', '.join(LEVELS)}]: add a bot",
    "invite": "invite: how friends can join",
    "words": "words: a new invite, in place of the old one",
    "title": "title NAME: name the room",
    "ssh": "ssh [PORT]: let friends join with only ssh; ssh off shuts that door",
    "admit": "admit: let an SSH guest back to their seat, when they have asked",
}
_WITH_ARGUMENT = (
    *("say", "window", "watch", "finish", "calloff", "name", "host", "block", "unblock"),
    *("game", "series", "bot", "remove", "title", "ssh", "taunt"),
)
