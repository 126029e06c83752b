"""The guided duel: seven turns, and every idea in turn."""

from netcore.analysis.study.lesson import Script, ScriptedMove, SetDealer, Task, Tell, TutorMove
from netcore.games.open_dealer import OpenDealer
from netcore.games.terrible import Kind, TerribleMonster, moves
from netcore.phrases import phrase, phrase_in

YOURS = (Kind.TERRIBLE_MONSTER, Kind.CUTE_BEAST, Kind.SUMMONS, Kind.SABOTAGE, Kind.WARD)
MOTHS = (Kind.BANISH, Kind.FIREBALL, Kind.MIRROR_WALL, Kind.HASTE, Kind.SEEK)
DECK = (Kind.DEEP_STUDY, Kind.SALVAGE, Kind.QUICK_STUDY, Kind.REVIVE, Kind.TRANSFORM)

PASS, COUNTER, BREAK, END = map(ScriptedMove, (moves.PASS, moves.COUNTER, moves.BREAK, moves.END))


def _throw(sign: str) -> ScriptedMove:
    return ScriptedMove(moves.THROW, moves.THROWS.index(sign))


def _play(kind: Kind) -> ScriptedMove:
    return ScriptedMove(moves.PLAY, faces=(kind,))


def _deal() -> OpenDealer[TerribleMonster]:
    return SetDealer(TerribleMonster(2, {}), [int(kind) for kind in (*YOURS, *MOTHS, *DECK)])


LESSON = Script(
    _deal,
    (
        Tell(
            phrase_in("lesson", "The goal"),
            phrase(
                "You and Moth have 4 life each. Take all 4 from Moth to win. There are just 16 "
                "cards, and no two are alike."
            ),
        ),
        Task(
            phrase_in("lesson", "Who starts"),
            phrase("Rock, paper, scissors decides who starts. Try rock."),
            _throw("rock"),
            _throw("scissors"),
        ),
        Task(
            phrase_in("lesson", "A monster"),
            phrase(
                "You start, and may play one card. In later turns you draw one, and may play two. "
                "Play Cute Beast: a monster stays."
            ),
            _play(Kind.CUTE_BEAST),
        ),
        TutorMove(PASS),
        TutorMove(_play(Kind.FIREBALL)),
        Task(
            phrase_in("lesson", "A counter"),
            phrase(
                "Fireball would take half your life! Pay 1 chip, and you stop any card. That is "
                "called a counter. Do it now."
            ),
            COUNTER,
        ),
        TutorMove(PASS),
        TutorMove(END),
        Tell(
            phrase_in("lesson", "Monsters bite"),
            phrase(
                "As your turn began, your Cute Beast bit Moth and took 1 life. It bites at the "
                "start of all your turns."
            ),
        ),
        Task(
            phrase_in("lesson", "Chips"),
            phrase(
                "Chips do not come back by themselves, and you will soon need two. Play Ward to "
                "get one more."
            ),
            _play(Kind.WARD),
        ),
        TutorMove(PASS),
        Task(
            phrase_in("lesson", "A peek"),
            phrase(
                "Your Terrible Monster can win with one bite. But can Moth get rid of it? Play "
                "Sabotage to see Moth's cards."
            ),
            _play(Kind.SABOTAGE),
        ),
        TutorMove(PASS),
        Task(
            phrase_in("lesson", "Away with it"),
            phrase("Banish could send your monster away. Make Moth throw it on the discard pile."),
            ScriptedMove(moves.SABOTAGE, MOTHS.index(Kind.BANISH)),
        ),
        TutorMove(_play(Kind.MIRROR_WALL)),
        Tell(
            phrase_in("lesson", "All the cards"),
            phrase("You need not remember Moth's cards. The game does that for you."),
            introduces_count=True,
        ),
        Task(
            phrase_in("lesson", "Saving chips"),
            phrase(
                "Mirror Wall makes bites bounce back, but not Terrible Monster's. So save your "
                "chips, and let it through."
            ),
            PASS,
        ),
        TutorMove(END),
        Task(
            phrase_in("lesson", "A spell"),
            phrase(
                "Ouch! Your Beast's bite bounced back. Time for Terrible Monster. Only a spell "
                "can let it out, so play Summons."
            ),
            _play(Kind.SUMMONS),
        ),
        TutorMove(COUNTER),
        Task(
            phrase_in("lesson", "A break"),
            phrase(
                "Moth counters! But you saved 2 chips. Pay them to break the counter. Then "
                "nothing can stop your card."
            ),
            BREAK,
        ),
        Task(
            phrase_in("lesson", "Let it out"),
            phrase("Your Summons works. Now choose Terrible Monster."),
            ScriptedMove(moves.SUMMON, faces=(Kind.TERRIBLE_MONSTER,)),
        ),
        Task(
            phrase_in("lesson", "Ending a turn"),
            phrase(
                "You may play one more card, but you need not. End your turn. Moth has just one "
                "turn to stop your monster."
            ),
            END,
        ),
        TutorMove(END),
        Tell(
            phrase_in("lesson", "You win!"),
            phrase(
                "Revive and Transform can let Terrible Monster out too, even for Moth. If you see "
                "DANGER, stop it on your next turn!"
            ),
        ),
    ),
)
