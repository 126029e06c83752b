"""The words for a finished game of Monster Boo: its figures, its awards and players' habits."""

from netcore.games.awards import Award
from netcore.games.boo.cards import Side, claim, name_of
from netcore.games.boo.figures import HABITS
from tui.language import _, ngettext, pgettext, say
from tui.present.game_words import GameWords


def column_title(column: str) -> str:
    return {
        # Translators: seven headings that share one row, so keep each short.
        "plays": pgettext("column of Monster Boo", "Plays"),
        "bluffs": pgettext("column of Monster Boo", "Bluffs"),
        "got_away": pgettext("column of Monster Boo", "Got away"),
        "caught": pgettext("column of Monster Boo", "Caught"),
        "boos": pgettext("column of Monster Boo", "Boos"),
        "right": pgettext("column of Monster Boo", "Right"),
        "picked_up": pgettext("column of Monster Boo", "Picked up"),
    }[column]


def chart_title() -> str:
    return _("Cards over time")


def standing_words(standing: int) -> str:
    return _("cards {number}", number=standing)


def habit_name(habit: str) -> str:
    return say(next((name for name in HABITS if str(name) == habit), habit))


def award_words(award: Award) -> tuple[str, str]:
    n = award.number
    words = {
        "sharpest_ear": (
            _("Sharpest ear"),
            ngettext(
                "caught {count} lie, more than anyone", "caught {count} lies, more than anyone", n
            ),
        ),
        "most_wronged": (
            _("Most wronged"),
            ngettext("had {count} true card shouted at", "had {count} true cards shouted at", n),
        ),
        "worst_liar": (
            _("Worst liar"),
            ngettext("was caught in {count} lie", "was caught in {count} lies", n),
        ),
        "jumpiest": (
            _("Jumpiest"),
            ngettext("shouted at {count} true card", "shouted at {count} true cards", n),
        ),
        "poker_face": (
            _("Poker face"),
            ngettext("got away with {count} lie", "got away with {count} lies", n),
        ),
        "honest_soul": (
            _("Honest soul"),
            ngettext("laid {count} card, and never lied", "laid {count} cards, and never lied", n),
        ),
        "pack_mule": (
            _("Pack mule"),
            ngettext("picked up {count} card", "picked up {count} cards", n),
        ),
        "so_close": (_("So close"), _("laid a last card, and still lost")),
        "fairies_friend": (
            _("Fairies' friend"),
            ngettext("laid {count} Fairy", "laid {count} Fairies", n),
        ),
        "good_ear": (_("Good ear"), ngettext("caught {count} lie", "caught {count} lies", n)),
        "clean_hands": (
            _("Clean hands"),
            ngettext(
                "laid {count} card, and took no pile", "laid {count} cards, and took no pile", n
            ),
        ),
        "trusting_soul": (_("Trusting soul"), _("never once shouted Boo")),
        "steady_hand": (_("Steady hand"), ngettext("laid {count} card", "laid {count} cards", n)),
    }
    return (
        _for_a_bluff(award) if award.about else words.get(award.id) or GameWords.award_words(award)
    )


def _for_a_bluff(award: Award) -> tuple[str, str]:
    face, head, side = award.about
    both = {"card": name_of(face), "claim": claim(head, list(Side)[side])}
    if award.id == "smooth_talker":
        return _("Smooth talker"), _("sold {card} as {claim}", **both)
    return _("Boldest bluff"), ngettext(
        "sold {card} as {claim}, risking {count} card",
        "sold {card} as {claim}, risking {count} cards",
        award.number,
        **both,
    )
