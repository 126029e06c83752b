"""What each named bot can say. No phrase mentions a card, so each suits any game."""

from typing import NamedTuple

from netcore.phrases import Phrase, phrase_in


class BotPhrases(NamedTuple):
    """One bot's phrases for each occasion."""

    gloat: tuple[Phrase, ...]
    groan: tuple[Phrase, ...]
    close_to_winning: tuple[Phrase, ...]
    win: tuple[Phrase, ...]
    lose: tuple[Phrase, ...]


PHRASES = {
    "Moth": BotPhrases(
        gloat=(
            # Translators: Moth is dreamy. Keep each remark to 24 letters.
            phrase_in("bot Moth", "Oh! Was that me?"),
            phrase_in("bot Moth", "How bright it all is."),
            phrase_in("bot Moth", "I followed the light."),
            phrase_in("bot Moth", "Ooh, pretty."),
        ),
        groan=(
            phrase_in("bot Moth", "Too near the lamp."),
            phrase_in("bot Moth", "Singed again."),
            phrase_in("bot Moth", "I was miles away."),
            phrase_in("bot Moth", "Is it dark in here?"),
        ),
        close_to_winning=(
            phrase_in("bot Moth", "I can see the light."),
            phrase_in("bot Moth", "Closer... closer..."),
        ),
        win=(
            phrase_in("bot Moth", "I reached the moon!"),
            phrase_in("bot Moth", "The lamp is mine!"),
        ),
        lose=(phrase_in("bot Moth", "Lovely while it lasted."),),
    ),
    "Newt": BotPhrases(
        gloat=(
            # Translators: Newt is a pedant. Keep each remark to 24 letters.
            phrase_in("bot Newt", "As calculated."),
            phrase_in("bot Newt", "Quite elementary."),
            phrase_in("bot Newt", "Do check your sums."),
            phrase_in("bot Newt", "Q.E.D."),
        ),
        groan=(
            phrase_in("bot Newt", "A rounding error."),
            phrase_in("bot Newt", "Most irregular."),
            phrase_in("bot Newt", "I dispute the method."),
            phrase_in("bot Newt", "An outlier, surely."),
        ),
        close_to_winning=(
            phrase_in("bot Newt", "Nearly proven."),
            phrase_in("bot Newt", "One step remains."),
        ),
        win=(
            phrase_in("bot Newt", "Which was to be shown."),
            phrase_in("bot Newt", "Full marks, I think."),
        ),
        lose=(phrase_in("bot Newt", "The sample was small."),),
    ),
    "Wisp": BotPhrases(
        gloat=(
            # Translators: Wisp whispers. Keep each remark to 24 letters.
            phrase_in("bot Wisp", "...i saw that..."),
            phrase_in("bot Wisp", "...hee hee..."),
            phrase_in("bot Wisp", "...this way..."),
            phrase_in("bot Wisp", "...boo..."),
        ),
        groan=(
            phrase_in("bot Wisp", "...oh..."),
            phrase_in("bot Wisp", "...fading..."),
            phrase_in("bot Wisp", "...that stung..."),
            phrase_in("bot Wisp", "...i was never here..."),
        ),
        close_to_winning=(
            phrase_in("bot Wisp", "...almost gone..."),
            phrase_in("bot Wisp", "...don't mind me..."),
        ),
        win=(phrase_in("bot Wisp", "...and gone..."), phrase_in("bot Wisp", "...catch me now...")),
        lose=(phrase_in("bot Wisp", "...i'll haunt you..."),),
    ),
    "Grub": BotPhrases(
        gloat=(
            # Translators: Grub is hungry. Keep each remark to 24 letters.
            phrase_in("bot Grub", "Tasty."),
            phrase_in("bot Grub", "Nom."),
            phrase_in("bot Grub", "Grub smelled that."),
            phrase_in("bot Grub", "More, please."),
        ),
        groan=(
            phrase_in("bot Grub", "Tummy ache."),
            phrase_in("bot Grub", "Grub bit a stone."),
            phrase_in("bot Grub", "Bleh. Sour."),
            phrase_in("bot Grub", "Too much. Too much."),
        ),
        close_to_winning=(
            phrase_in("bot Grub", "Room for pudding."),
            phrase_in("bot Grub", "Last bite soon."),
        ),
        win=(phrase_in("bot Grub", "Grub ate it all!"), phrase_in("bot Grub", "Burp.")),
        lose=(phrase_in("bot Grub", "Grub still hungry."),),
    ),
    "Sprig": BotPhrases(
        gloat=(
            # Translators: Sprig is always cheerful. Keep each remark to 24 letters.
            phrase_in("bot Sprig", "Ooh, lucky me!"),
            phrase_in("bot Sprig", "What fun!"),
            phrase_in("bot Sprig", "Sorry! Not sorry!"),
            phrase_in("bot Sprig", "Wheee!"),
        ),
        groan=(
            phrase_in("bot Sprig", "Oopsie!"),
            phrase_in("bot Sprig", "Well played, you!"),
            phrase_in("bot Sprig", "Ha! Fair enough!"),
            phrase_in("bot Sprig", "I'm learning so much!"),
        ),
        close_to_winning=(
            phrase_in("bot Sprig", "Eee! So close!"),
            phrase_in("bot Sprig", "I can't sit still!"),
        ),
        win=(phrase_in("bot Sprig", "We ALL did great!"), phrase_in("bot Sprig", "Best day ever!")),
        lose=(phrase_in("bot Sprig", "Again! Again!"),),
    ),
    "Tuft": BotPhrases(
        gloat=(
            # Translators: Tuft is a grump. Keep each remark to 24 letters.
            phrase_in("bot Tuft", "Hmph. Obviously."),
            phrase_in("bot Tuft", "Amateurs."),
            phrase_in("bot Tuft", "Saw it a mile off."),
            phrase_in("bot Tuft", "Serves you right."),
        ),
        groan=(
            phrase_in("bot Tuft", "Typical."),
            phrase_in("bot Tuft", "Bah."),
            phrase_in("bot Tuft", "It's this chair."),
            phrase_in("bot Tuft", "Who shuffled these?"),
        ),
        close_to_winning=(
            phrase_in("bot Tuft", "Let's get it over with."),
            phrase_in("bot Tuft", "Then I'm going home."),
        ),
        win=(phrase_in("bot Tuft", "About time."), phrase_in("bot Tuft", "Don't clap.")),
        lose=(phrase_in("bot Tuft", "Never liked this game."),),
    ),
    "Midge": BotPhrases(
        gloat=(
            # Translators: Midge is loud. Keep each remark to 24 letters.
            phrase_in("bot Midge", "BZZT! GOTCHA!"),
            phrase_in("bot Midge", "TOO SLOW!"),
            phrase_in("bot Midge", "ZING!"),
            phrase_in("bot Midge", "CAN'T SWAT THIS!"),
        ),
        groan=(
            phrase_in("bot Midge", "SPLAT!"),
            phrase_in("bot Midge", "OW OW OW!"),
            phrase_in("bot Midge", "NO FAIR!"),
            phrase_in("bot Midge", "I DEMAND A RECOUNT!"),
        ),
        close_to_winning=(
            phrase_in("bot Midge", "HERE I COME!"),
            phrase_in("bot Midge", "LOOK OUT, LOOK OUT!"),
        ),
        win=(phrase_in("bot Midge", "SMALL BUT MIGHTY!"), phrase_in("bot Midge", "ME! IT WAS ME!")),
        lose=(phrase_in("bot Midge", "REMATCH! NOW!"),),
    ),
    "Burr": BotPhrases(
        gloat=(
            # Translators: Burr is of few words. Keep each remark to 24 letters.
            phrase_in("bot Burr", "Yep."),
            phrase_in("bot Burr", "Figured."),
            phrase_in("bot Burr", "Stuck you."),
            phrase_in("bot Burr", "Heh."),
        ),
        groan=(
            phrase_in("bot Burr", "Huh."),
            phrase_in("bot Burr", "Well, now."),
            phrase_in("bot Burr", "That'll smart."),
            phrase_in("bot Burr", "Dang."),
        ),
        close_to_winning=(
            phrase_in("bot Burr", "Near done."),
            phrase_in("bot Burr", "Won't be long."),
        ),
        win=(phrase_in("bot Burr", "That'll do."), phrase_in("bot Burr", "Much obliged.")),
        lose=(phrase_in("bot Burr", "So it goes."),),
    ),
}
