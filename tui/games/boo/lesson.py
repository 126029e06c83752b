"""The guided game of Monster Boo: seven cards, and every idea in turn."""

from netcore.analysis.study.lesson import (
    LEARNER,
    Script,
    ScriptedMove,
    SetDealer,
    Task,
    Tell,
    TutorMove,
)
from netcore.games.boo import MonsterBoo, moves
from netcore.games.boo.cards import FAIRY, MONSTERS, NAMES
from netcore.games.needs import Face
from netcore.games.open_dealer import OpenDealer
from netcore.phrases import phrase, phrase_in


def _monster(colour: str, shape: str) -> Face:
    return NAMES.index(f"{colour} {shape}")


HEADS = (_monster("Red", "Bat"), _monster("Gold", "Ghost"), _monster("Teal", "Worm"))
YOURS = (
    BLUE_BAT := _monster("Blue", "Bat"),
    LIME_TROLL := _monster("Lime", "Troll"),
    PINK_BLOB := _monster("Pink", "Blob"),
    GREY_SPIKE := _monster("Grey", "Spike"),
    GOLD_SQUID := _monster("Gold", "Squid"),
    BLUE_SPIKE := _monster("Blue", "Spike"),
    FAIRY,
)
MOTHS = (
    BLUE_GHOST := _monster("Blue", "Ghost"),
    RED_SQUID := _monster("Red", "Squid"),
    TEAL_TROLL := _monster("Teal", "Troll"),
    _monster("Lime", "Ghost"),
    GREY_BLOB := _monster("Grey", "Blob"),
    _monster("Red", "Worm"),
    _monster("Lime", "Bat"),
)
LEFT, MIDDLE, RIGHT = range(len(HEADS))
LET_PASS, SHOUT = ScriptedMove(moves.PASS), ScriptedMove(moves.BOO)


def _lay(face: Face, pile: int) -> ScriptedMove:
    return ScriptedMove(moves.PLAY, pile, (face,))


def _deal() -> OpenDealer[MonsterBoo]:
    """Return the usual deal for two, without the bottom of each reserve."""
    left, coin = list(MONSTERS), []
    for head in HEADS:  # the coin picks each from those that are left
        coin.append(left.index(head))
        left.remove(head)
    top = [face for pair in zip(YOURS, MOTHS, strict=True) for face in pair]
    dealer = SetDealer(MonsterBoo(2, {}), top, (*coin, LEARNER))
    dealer.settle()
    game = dealer.game
    for seat, reserve in enumerate(game.reserves):
        kept = len(YOURS) - len(game.hands[seat])
        game.reserves[seat], game.aside = reserve[:kept], game.aside + reserve[kept:]
    return dealer


LESSON = Script(
    _deal,
    (
        Tell(
            # Translators: a lesson's titles have at most 20 letters.
            phrase_in("lesson", "The goal"),
            # Translators: a lesson's texts have at most 180 letters. Moth is a name, and stays.
            phrase(
                "Be the first to get rid of all your cards. Here you have seven: five in your "
                "hand, and two more that wait to fill it up."
            ),
        ),
        Task(
            phrase_in("lesson", "A true card"),
            phrase(
                "Lay a card face down on a pile. That says: “Same shape as this Monster!” Lay "
                "your Bat on the Red Bat, and it is true."
            ),
            _lay(BLUE_BAT, LEFT),
        ),
        TutorMove(LET_PASS),
        TutorMove(_lay(BLUE_GHOST, MIDDLE)),
        Task(
            phrase_in("lesson", "Let it pass"),
            phrase(
                "Moth says that card is a Ghost. You cannot see if it is. Believe Moth this time, "
                "and let it pass."
            ),
            LET_PASS,
        ),
        Task(
            phrase_in("lesson", "A bluff"),
            phrase(
                "You have no Bat, Ghost or Worm, but you must lay a card. So pretend! That is a "
                "bluff. Lay your Troll on the Worm."
            ),
            _lay(LIME_TROLL, RIGHT),
        ),
        TutorMove(LET_PASS),
        TutorMove(_lay(RED_SQUID, LEFT)),
        Tell(
            phrase_in("lesson", "Counting"),
            phrase("It worked! Now Moth says Bat. The game has seven Bats, and you saw two."),
            introduces_count=True,
        ),
        Task(
            phrase_in("lesson", "Boo!"),
            phrase(
                "Is Moth bluffing? Shout Boo, and the card is turned over. In a real game you "
                "have only a few seconds to shout."
            ),
            SHOUT,
        ),
        Task(
            phrase_in("lesson", "Caught!"),
            phrase(
                "A bluff! Moth must take the whole pile. You were right, so you give Moth a card "
                "too. Give away your Grey Spike."
            ),
            ScriptedMove(moves.GIFT, faces=(GREY_SPIKE,)),
        ),
        Task(
            phrase_in("lesson", "A new pile"),
            phrase(
                "You also start the new pile, with any Monster face up. Lay your Pink Blob. After "
                "that, the rule will change."
            ),
            ScriptedMove(moves.HEAD, faces=(PINK_BLOB,)),
        ),
        Tell(
            phrase_in("lesson", "A new rule"),
            phrase(
                "Look above the piles: now a card must have the same COLOUR as the Monster. The "
                "rule changes after every Boo."
            ),
        ),
        TutorMove(_lay(TEAL_TROLL, RIGHT)),
        Task(
            phrase_in("lesson", "The risk"),
            phrase(
                "Moth says Teal, the colour of that Worm. If you shout and it is true, you must "
                "take the pile. Let this one pass."
            ),
            LET_PASS,
        ),
        Task(
            phrase_in("lesson", "Colours"),
            phrase("Your Squid is Gold, and so is the Ghost. Lay it there, and it is true."),
            _lay(GOLD_SQUID, MIDDLE),
        ),
        TutorMove(SHOUT),
        Task(
            phrase_in("lesson", "A wrong Boo"),
            phrase(
                "Moth shouted, but your card was true. So Moth takes the pile. Start the new one "
                "with your Blue Spike."
            ),
            ScriptedMove(moves.HEAD, faces=(BLUE_SPIKE,)),
        ),
        TutorMove(_lay(GREY_BLOB, LEFT)),
        Task(
            phrase_in("lesson", "Shapes again"),
            phrase("After that Boo, the rule is SHAPE again. Moth says Blob. Let it pass."),
            LET_PASS,
        ),
        Task(
            phrase_in("lesson", "The last card"),
            phrase(
                "Everyone shouts at a last card, so save a true one. A Fairy is true on any pile! "
                "Lay yours on the Worm."
            ),
            _lay(FAIRY, RIGHT),
        ),
        TutorMove(SHOUT),
        Tell(
            phrase_in("lesson", "You win!"),
            phrase(
                "No cards left! A real game has more cards, up to six players, and nobody to tell "
                "you who is bluffing."
            ),
        ),
    ),
)
