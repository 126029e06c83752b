"""Monster Boo in a menu and in a form."""

from netcore.phrases import phrase, phrase_in
from tui.games.about import AboutGame, AboutOption

ABOUT = AboutGame(
    blurb=phrase("Bluff your cards away, and shout Boo! at the other liars."),
    goal=phrase("Be the first to get rid of your cards. You may lie, unless someone shouts Boo!"),
    credit=phrase("Monster Boo is by Frederic Moyersoen, and published by MAGE Company."),
    options={
        "flip": AboutOption(
            phrase_in("option of Monster Boo", "Rule flips"),
            phrase("When the rule changes from shape to colour, and back."),
            {
                "boo": phrase_in("when the rule flips", "after a Boo"),
                "fairy": phrase_in("when the rule flips", "on a Fairy"),
                "never": phrase_in("when the rule flips", "never"),
            },
            more=True,
        ),
        "length": AboutOption(
            phrase_in("option of Monster Boo", "Length"),
            phrase("A short game has 7 cards each, or 6 with five or six players."),
            {
                "full": phrase_in("length of a game", "full"),
                "short": phrase_in("length of a game", "short"),
            },
        ),
    },
)
