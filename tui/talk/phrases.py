"""What each named bot can say. No phrase mentions a card, so each suits any game."""

from typing import NamedTuple


class BotPhrases(NamedTuple):
    """One bot's phrases for each occasion. Each field holds several, separated by "|"."""

    gloat: str
    groan: str
    close_to_winning: str
    win: str
    lose: str


PHRASES = {
    "Moth": BotPhrases(  # dreamy
        "Oh! Was that me?|How bright it all is.|I followed the light.|Ooh, pretty.",
        "Too near the lamp.|Singed again.|I was miles away.|Is it dark in here?",
        "I can see the light.|Closer... closer...",
        "I reached the moon!|The lamp is mine!",
        "Lovely while it lasted.",
    ),
    "Newt": BotPhrases(  # a pedant
        "As calculated.|Quite elementary.|Do check your sums.|Q.E.D.",
        "A rounding error.|Most irregular.|I dispute the method.|An outlier, surely.",
        "Nearly proven.|One step remains.",
        "Which was to be shown.|Full marks, I think.",
        "The sample was small.",
    ),
    "Wisp": BotPhrases(  # a whisperer
        "...i saw that...|...hee hee...|...this way...|...boo...",
        "...oh...|...fading...|...that stung...|...i was never here...",
        "...almost gone...|...don't mind me...",
        "...and gone...|...catch me now...",
        "...i'll haunt you...",
    ),
    "Grub": BotPhrases(  # hungry
        "Tasty.|Nom.|Grub smelled that.|More, please.",
        "Tummy ache.|Grub bit a stone.|Bleh. Sour.|Too much. Too much.",
        "Room for pudding.|Last bite soon.",
        "Grub ate it all!|Burp.",
        "Grub still hungry.",
    ),
    "Sprig": BotPhrases(  # always cheerful
        "Ooh, lucky me!|What fun!|Sorry! Not sorry!|Wheee!",
        "Oopsie!|Well played, you!|Ha! Fair enough!|I'm learning so much!",
        "Eee! So close!|I can't sit still!",
        "We ALL did great!|Best day ever!",
        "Again! Again!",
    ),
    "Tuft": BotPhrases(  # a grump
        "Hmph. Obviously.|Amateurs.|Saw it a mile off.|Serves you right.",
        "Typical.|Bah.|It's this chair.|Who shuffled these?",
        "Let's get it over with.|Then I'm going home.",
        "About time.|Don't clap.",
        "Never liked this game.",
    ),
    "Midge": BotPhrases(  # loud
        "BZZT! GOTCHA!|TOO SLOW!|ZING!|CAN'T SWAT THIS!",
        "SPLAT!|OW OW OW!|NO FAIR!|I DEMAND A RECOUNT!",
        "HERE I COME!|LOOK OUT, LOOK OUT!",
        "SMALL BUT MIGHTY!|ME! IT WAS ME!",
        "REMATCH! NOW!",
    ),
    "Burr": BotPhrases(  # of few words
        "Yep.|Figured.|Stuck you.|Heh.",
        "Huh.|Well, now.|That'll smart.|Dang.",
        "Near done.|Won't be long.",
        "That'll do.|Much obliged.",
        "So it goes.",
    ),
}
