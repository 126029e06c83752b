"""The commands that can be typed in a room. The English words work in every language."""

from typing import NamedTuple

from netcore.phrases import Phrase, phrase, phrase_in
from tui.language import say


class TypedCommand(NamedTuple):
    """A command's word, what the help says that it does, and what may follow the word."""

    word: Phrase
    about: Phrase
    argument: Phrase | None = None


# Words that follow a command.
_MORE_WORDS = {
    "end": phrase_in("command after series", "end"),
    "aside": phrase_in("command after series", "aside"),
    "again": phrase_in("command after series", "again"),
    "withdraw": phrase_in("command after series", "withdraw"),
    "off": phrase_in("command after series or ssh", "off"),
    "qr": phrase_in("command after web", "qr"),
    "keep": phrase_in("command after remove", "keep"),
}
_NUMBER, _NAME, _SOMEONE = phrase("[NUMBER]"), phrase("NAME"), phrase("NAME or NUMBER")

ROOM_COMMANDS = {
    "ready": TypedCommand(phrase_in("command", "ready"), phrase("play in the next game")),
    "unready": TypedCommand(
        phrase_in("command", "unready"), phrase("do not play in the next game")
    ),
    "stop": TypedCommand(
        phrase_in("command", "stop"), phrase("stop a game that is about to start")
    ),
    "watch": TypedCommand(
        phrase_in("command", "watch"), phrase("follow a game that others are playing"), _NUMBER
    ),
    "score": TypedCommand(phrase_in("command", "score"), phrase("who has won how many games")),
    "finish": TypedCommand(
        phrase_in("command", "finish"), phrase("play on in an unfinished game of yours"), _NUMBER
    ),
    "calloff": TypedCommand(
        phrase_in("command", "calloff"),
        phrase("end an unfinished game with no result, if the other player does too"),
        _NUMBER,
    ),
    "agree": TypedCommand(
        phrase_in("command", "agree"),
        phrase("say yes to a late friend, or to an early end of the series"),
    ),
    "forfeit": TypedCommand(
        phrase_in("command", "forfeit"),
        phrase("count a game as lost by whoever the series has long waited for"),
    ),
    "series": TypedCommand(
        phrase_in("command", "series"),
        phrase(
            "the host sets one up with first-to:N, round-robin or winner-stays:N, or none with "
            "{off}. In a series, {end} ends it if all agree, {aside} puts it aside, {again} takes "
            "it up again, and {withdraw} gives up the rest of your games",
            **{word: _MORE_WORDS[word] for word in ("off", "end", "aside", "again", "withdraw")},
        ),
        phrase("WORD"),
    ),
    "remove": TypedCommand(
        phrase_in("command", "remove"),
        phrase(
            "send someone away; add {keep} to keep those whom they let in", keep=_MORE_WORDS["keep"]
        ),
        _SOMEONE,
    ),
    "block": TypedCommand(
        phrase_in("command", "block"), phrase("neither hear them nor play with them"), _SOMEONE
    ),
    "unblock": TypedCommand(
        phrase_in("command", "unblock"), phrase("hear them and play with them again"), _SOMEONE
    ),
    "name": TypedCommand(phrase_in("command", "name"), phrase("what the others call you"), _NAME),
    "host": TypedCommand(
        phrase_in("command", "host"),
        phrase("take the host's job if nobody has it, or hand it on"),
        phrase("[NAME]"),
    ),
    "online": TypedCommand(
        phrase_in("command", "online"), phrase("let friends anywhere reach you")
    ),
    "forget": TypedCommand(phrase_in("command", "forget"), phrase("leave this room for good")),
    "start": TypedCommand(
        phrase_in("command", "start"), phrase("begin the game, with those who are ready")
    ),
    "game": TypedCommand(
        phrase_in("command", "game"),
        phrase("choose the next game and its options; alone, it lists them"),
        phrase("[GAME] [KEY=VALUE ...]"),
    ),
    "bot": TypedCommand(phrase_in("command", "bot"), phrase("add a bot"), phrase("[LEVEL]")),
    "invite": TypedCommand(phrase_in("command", "invite"), phrase("how friends can join")),
    "link": TypedCommand(
        phrase_in("command", "link"),
        phrase("the link for friends with a browser, and its code to scan"),
    ),
    "words": TypedCommand(
        phrase_in("command", "words"), phrase("a new invite, in place of the old one")
    ),
    "title": TypedCommand(phrase_in("command", "title"), phrase("name the room"), _NAME),
    "web": TypedCommand(
        phrase_in("command", "web"),
        phrase(
            "let phones join by a link; {qr} draws it as a code to scan, and {off} shuts that door",
            qr=_MORE_WORDS["qr"],
            off=_MORE_WORDS["off"],
        ),
        phrase("[PORT]"),
    ),
    "ssh": TypedCommand(
        phrase_in("command", "ssh"),
        phrase("let friends join with only SSH; {off} shuts that door", off=_MORE_WORDS["off"]),
        phrase("[PORT]"),
    ),
    "admit": TypedCommand(
        phrase_in("command", "admit"),
        phrase("let a guest back to their seat, when they have asked"),
    ),
}
FOR_THE_HOST = ("start", "game", "bot", "invite", "link", "words", "title", "web", "ssh", "admit")


def english_word(typed: str) -> str:
    """Return the English of a word that follows a command. Any other text is only made small."""
    typed = typed.casefold()
    return next((own for own, word in _MORE_WORDS.items() if typed == say(word).casefold()), typed)


def typed_word(english: str) -> str:
    return say(_MORE_WORDS[english])
