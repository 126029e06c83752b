"""The guided game of Monster Boo: seven cards, and every idea in turn."""

from netcore.analysis.study.lesson import LEARNER, Script, SetDealer, Task, Tell, TutorMove
from netcore.games.boo import MonsterBoo
from netcore.games.boo.cards import NAMES
from netcore.games.open_dealer import OpenDealer

HEADS = ("Red Bat", "Gold Ghost", "Teal Worm")
YOURS = ("Blue Bat", "Lime Troll", "Pink Blob", "Grey Spike", "Gold Squid", "Blue Spike", "Fairy")
MOTHS = ("Blue Ghost", "Red Squid", "Teal Troll", "Lime Ghost", "Grey Blob", "Red Worm", "Lime Bat")


def _deal() -> OpenDealer[MonsterBoo]:
    """Return the usual deal for two, without the bottom of each reserve."""
    names, coin = list(NAMES), []
    for head in HEADS:  # the coin picks each from those that are left
        coin.append(names.index(head))
        names.remove(head)
    top = [name for pair in zip(YOURS, MOTHS, strict=True) for name in pair]
    dealer = SetDealer(MonsterBoo(2, {}), top, (*coin, LEARNER))
    dealer.settle()
    game = dealer.game
    for seat, reserve in enumerate(game.reserves):
        kept = len(YOURS) - len(game.hands[seat])
        game.reserves[seat], game.aside = reserve[:kept], game.aside + reserve[kept:]
    return dealer


LET_PASS, SHOUT = "Let it pass", "Shout Boo!"

LESSON = Script(
    _deal,
    (
        Tell(
            "The goal",
            "Be the first to get rid of all your cards. In this short game you have seven: five "
            "in your hand, and two in a reserve that refills it.",
        ),
        Task(
            "A true card",
            "On your turn, lay a card face down on a pile. That claims it has the same shape as "
            "the pile's Monster. You have a Bat, so tell the truth.",
            "Blue Bat on the Red Bat",
        ),
        TutorMove(LET_PASS),
        TutorMove("Blue Ghost on the Gold Ghost"),
        Task(
            "Letting it pass",
            "Moth says that card is a Ghost. After every play, the others may doubt it. Believe "
            "this one.",
            LET_PASS,
        ),
        Task(
            "A bluff",
            "You have no Bat, Ghost or Worm, and you must play. But nobody can see your card. "
            "Call your Troll a Worm.",
            "Lime Troll on the Teal Worm",
        ),
        TutorMove(LET_PASS),
        TutorMove("Red Squid on the Red Bat"),
        Tell(
            "Counting",
            "You got away with it! Now Moth claims a Bat. Only seven exist, and you have seen two. "
            "{count} at any time to see such sums.",
        ),
        Task(
            "Boo!",
            "Moth looks shifty. Shout Boo, and the card is turned over. In a real game you have "
            "only a few seconds for this.",
            SHOUT,
        ),
        Task(
            "A liar pays",
            "A lie! Moth takes the whole pile. And whoever catches a liar hands them a card too. "
            "Give away your Grey Spike.",
            "Give Grey Spike",
        ),
        Task(
            "A new pile",
            "Whoever was right starts the pile again with a Monster, face up. That is one more "
            "card gone. Lay your Pink Blob.",
            "Lay Pink Blob",
        ),
        Tell(
            "The flip",
            "After every Boo the rule flips. Until the next one, a card must match the pile's "
            "COLOUR, not its shape.",
        ),
        TutorMove("Teal Troll on the Teal Worm"),
        Task(
            "The stakes",
            "Moth says Teal. If you shout and are wrong, that pile is yours, and it is growing. "
            "Let this one go.",
            LET_PASS,
        ),
        Task(
            "Colours",
            "Your Squid is Gold, like the Ghost, so it is true there now.",
            "Gold Squid on the Gold Ghost",
        ),
        TutorMove(SHOUT),
        Task(
            "A wrong Boo",
            "Moth shouted at a true card, so Moth takes the pile, and you start the new one. Lay "
            "your Blue Spike.",
            "Lay Blue Spike",
        ),
        TutorMove("Grey Blob on the Pink Blob"),
        Task("Back to shapes", "The rule has flipped back. Moth says Blob. Let it be.", LET_PASS),
        Task(
            "The last card",
            "Everyone shouts at a last card, so keep a true one for the end. Best is a Fairy, "
            "which is true on any pile.",
            "Fairy on the Teal Worm",
        ),
        TutorMove(SHOUT),
        Tell(
            "You win!",
            "No cards left. A real game has more of them, up to six players, and nobody to tell "
            "you who is lying.",
        ),
    ),
)
