"""The guided duel: seven turns, and every idea in turn."""

from netcore.analysis.study.lesson import Script, SetDealer, Task, Tell, TutorMove
from netcore.games.open_dealer import OpenDealer
from netcore.games.terrible import TerribleMonster

YOURS = ("Terrible Monster", "Cute Beast", "Summons", "Sabotage", "Ward")
MOTHS = ("Fireball", "Banish", "Mirror Wall", "Haste", "Seek")
DECK = ("Deep Study", "Salvage", "Quick Study", "Revive", "Transform", "Divination")

LET_THROUGH, END = "Let it through", "End your turn"


def _deal() -> OpenDealer[TerribleMonster]:
    return SetDealer(TerribleMonster(2, {}), (*YOURS, *MOTHS, *DECK))


LESSON = Script(
    _deal,
    (
        Tell(
            "The goal",
            "You and Moth have 4 life each. Take all of Moth's first. There are just 16 cards, "
            "and no two are alike.",
        ),
        Task("Who starts", "Rock, paper, scissors decides. Try rock.", "Rock", "Scissors"),
        Task(
            "A monster",
            "You start, with one play. Later turns have a draw and two plays. A monster stays on "
            "the table, so get one out.",
            "Play Cute Beast",
        ),
        TutorMove(LET_THROUGH),
        TutorMove("Play Fireball"),
        Task(
            "A counter",
            "Fireball would take half your life. You can stop any card by paying 1 of your chips. "
            "Counter it.",
            "Counter it",
        ),
        TutorMove("Give it up"),
        TutorMove(END),
        Tell(
            "Monsters strike",
            "Your turn began, so your Cute Beast bit Moth for 1. It will do that every turn.",
        ),
        Task(
            "Chips",
            "Chips do not come back by themselves, and you will soon need two. Ward takes one from "
            "the stock.",
            "Play Ward",
        ),
        TutorMove(LET_THROUGH),
        Task(
            "Looking ahead",
            "Terrible Monster wins in one blow, if it lasts a turn. First see whether Moth has an "
            "answer to it.",
            "Play Sabotage",
        ),
        TutorMove(LET_THROUGH),
        Task(
            "Their answer",
            "Banish would send your monster away. Make Moth discard it.",
            "Discard their Banish",
        ),
        TutorMove("Play Mirror Wall"),
        Tell(
            "The tracker",
            "You need not remember that hand. {count} at any time for all 16 cards, and where you "
            "know them to be.",
        ),
        Task(
            "Saving chips",
            "Mirror Wall sends damage back, but not Terrible Monster's. It is not worth a chip.",
            LET_THROUGH,
        ),
        TutorMove(END),
        Task(
            "A summons",
            "Ouch: the Wall turned your Beast on you. Now for Terrible Monster. It cannot be "
            "played by itself: it needs a spell.",
            "Play Summons",
        ),
        TutorMove("Counter it"),
        Task(
            "A break",
            "Moth counters! But 2 chips break a counter, and that is final. This is what you saved "
            "them for.",
            "Break the counter",
        ),
        Task("Let it out", "Summons goes through. Choose your monster.", "Summon Terrible Monster"),
        Task(
            "Ending a turn",
            "You need not use every play. Moth now has one turn to find an answer.",
            END,
        ),
        TutorMove(END),
        Tell(
            "You win!",
            "Revive and Transform can let Terrible Monster out too, for either of you. When DANGER "
            "shows, you have one turn to stop it.",
        ),
    ),
)
