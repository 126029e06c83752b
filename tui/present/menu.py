"""The main menu. It imports little, so that it can appear at once."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from tui.games.listing import LISTED, ListedGame
from tui.language import _, pgettext, say
from tui.present.data import Line, Placement, Presentation, Tone
from tui.present.keys import HELP_KEYS, leave_key
from tui.present.presenter import ActionList, Presenter, Request

PROGRAM = "monsterboo"


class MenuItem(StrEnum):
    """Where the menu can lead. Line mode numbers them in this order, which scripts rely on."""

    PLAY = "play"
    HOST = "host"
    JOIN = "join"
    WATCH = "watch"
    RESUME = "resume"
    RULES = "rules"
    HISTORY = "history"
    QUIT = "quit"
    ROOMS = "rooms"
    REVIEW = "review"
    SHARE = "share"
    RECORD = "record"
    LEARN = "learn"
    SETTINGS = "settings"


# After one entry for each game, on a screen. The rest are reached from these.
_ON_A_SCREEN = (
    *(MenuItem.RESUME, MenuItem.LEARN, MenuItem.HOST, MenuItem.JOIN, MenuItem.ROOMS),
    *(MenuItem.HISTORY, MenuItem.RECORD, MenuItem.RULES, MenuItem.SETTINGS, MenuItem.QUIT),
)


@dataclass(frozen=True, slots=True)
class OpenItem(Request):
    """Go where an entry of the menu leads, for the game that it names, if any."""

    item: MenuItem
    game: str = ""  # its key


class MenuFacts(NamedTuple):
    """The games that can be played, and a few words on the one that can be resumed, if any."""

    games: tuple[ListedGame, ...] = LISTED
    resumable: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class MenuShown(Presentation):
    """The menu. Each action's `about` describes it."""

    question: str
    entries: tuple[str, ...]  # the ids of the actions that a screen lists, in order
    suggested: str  # the id of the likeliest of them
    seat_tag: str  # a few words for beside the entry that resumes a game


class MenuPresenter(Presenter[MenuShown]):
    """Presents the menu. Its front end keeps the three attributes up to date."""

    def __init__(self) -> None:
        self.name: str | None = None
        self.facts = MenuFacts()
        self.is_translated = False

    def build(self, actions: ActionList) -> MenuShown:
        add = partial(actions.add, placement=Placement.BODY)
        for number, (key, title, blurb) in enumerate(self.facts.games, 1):
            label, play = _("Play {game}", game=title), partial(OpenItem, MenuItem.PLAY, key)
            add(f"play:{key}", label, play, str(number), about=say(blurb or ""))
        games = tuple(actions.by_id)
        for item in MenuItem:
            label, about, *keys = self._words(item)
            refusal = about if item is MenuItem.RESUME and not self.facts.resumable else None
            add(item.value, label, partial(OpenItem, item), *keys, about=about, refusal=refusal)
        others = (item.value for item in _ON_A_SCREEN if not actions.by_id[item].refusal)
        status = (self.is_translated and translation_tag(), self.name)  # the name gives way first
        return MenuShown(
            title=PROGRAM,
            status=tuple(Line(text, Tone.QUIET) for text in status if text),
            question=_("What would you like to do?"),
            entries=(*games, *others),
            suggested=MenuItem.RESUME.value if self.facts.resumable else games[0],
            seat_tag=_("your seat is kept"),
        )

    def _words(self, item: MenuItem) -> tuple[str, ...]:
        """Return an entry's label, its description, and then its keys."""
        match item:
            case MenuItem.PLAY:
                return _("Play against bots"), ""
            case MenuItem.HOST:
                key = pgettext("key on menu: host a room", "h")
                return _("Host a room"), _("Open a room, and give your friends the invite."), key
            case MenuItem.JOIN:
                key = pgettext("key on menu: join a room", "j")
                return _("Join a room"), _("Type the invite that a friend gave you."), key
            case MenuItem.WATCH:
                return _("Watch in a room"), ""
            case MenuItem.RESUME:
                key = pgettext("key on menu: resume", "r")
                return (
                    pgettext("menu", "Resume"),
                    self.facts.resumable or _("No game is saved."),
                    key,
                )
            case MenuItem.RULES:
                return _("Rules"), _("How each game goes, and its keys."), *HELP_KEYS
            case MenuItem.HISTORY:
                key = pgettext("key on menu: past games", "p")
                return _("Past games"), _("Replay or review a game, or share it."), key
            case MenuItem.QUIT:
                return pgettext("menu", "Quit"), _("The monsters will wait."), leave_key()
            case MenuItem.ROOMS:
                key = pgettext("key on menu: your rooms", "o")
                return _("Your rooms"), _("Meet the same friends again, with no invite."), key
            case MenuItem.REVIEW:
                return _("Review a past game"), ""
            case MenuItem.SHARE:
                return _("Share a past game"), ""
            case MenuItem.RECORD:
                key = pgettext("key on menu: your record", "y")
                return _("Your record"), _("Wins, streaks, and everyone's habits."), key
            case MenuItem.LEARN:
                key = pgettext("key on menu: learn to play", "l")
                return _("Learn to play"), _("A short game, with a coach to help you."), key
            case MenuItem.SETTINGS:
                key = pgettext("key on menu: settings", "s")
                return _("Settings"), _("Your name, the language, colours and sounds."), key


def translation_tag() -> str:
    # Translators: shown on the menu in every language but English. Say who or what made this
    # translation, in about 20 letters.
    return _("translated by a model")
