"""The words of a game's web page, and its stops as data for the page's script.

Whatever only some may see has an audience: a bit for each viewpoint, in the order of `viewpoints`.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from netcore.formats.replay import Replay
from netcore.games.base import Event, View
from tui.language import _, pgettext
from tui.present.art import CardArt
from tui.present.board import BoardShown, CardShown, ZoneShown
from tui.present.data import Tone
from tui.present.game import GamePresenter, Position
from tui.present.keys import key_name
from tui.present.presenter import ActionList
from tui.present.replay import earlier_key, later_key, speed_in_words, viewpoint_key
from tui.present.replay_cursor import onlooker, stops_of, viewpoint_in_words
from tui.present.story import in_full

Json = dict[str, Any]
H = TypeVar("H", bound=Hashable)

NO_PICTURE = (".",)  # for what lies on the table but is no card, such as a throw
SPEEDS = (1, 2, 4, 0.5)  # in the order in which the button goes through them


def page_words() -> dict[str, str]:
    """Return the words that are the same on every page, by their places in its markup."""
    return {
        "to_the_result": _("the result"),
        "whose_view": _("Whose view"),
        "no_replay": _(
            "The replay needs a browser of 2023 or later, with scripts allowed. "
            "If this is a preview, open the file in one."
        ),
        "the_table": _("The table"),
        "the_story": _("The game so far"),
        "moment": pgettext("slider of a replay", "Moment"),
        "first": _("To the start"),
        "back": _("Step back"),
        "forward": _("Step forward"),
        "last": _("To the end"),
        "speed": pgettext("button of a replay", "Speed"),
        "big_moment": _("a big moment"),
        "bluff": _("a bluff"),
        "the_result": _("The result"),
        "is_it_true": _("Is it true?"),
        "no_proof": _(
            "This page proves nothing by itself: anyone can edit it. "
            "The proof is the game's log, which its players signed."
        ),
        "run_verify": _("With the monsterboo program, run:"),
        "run_replay": _(
            "See that it gives the result above, and the id and hash below. "
            "What really happened is then shown by:"
        ),
        "game_id_title": _("Game id"),
        "final_hash_title": _("Final hash"),
        "unofficial": _("This program is unofficial, and its art is its own."),
    }


def page_keys() -> list[tuple[list[str], str]]:
    """Return the names of the page's keys, in groups, with what each group does."""
    groups = (
        (("left", "right"), pgettext("action in a replay", "step")),
        (("space",), pgettext("action in a replay", "play")),
        ((earlier_key(), later_key()), _("big moments")),
        ((viewpoint_key(),), pgettext("action in a replay", "view")),
    )
    return [(list(map(key_name, keys)), does) for keys, does in groups]


def where_the_log_is(*, in_the_page: bool) -> str:
    return _("Download the log.") if in_the_page else _("Ask whoever sent this page for the log.")


def on_stopping_early() -> str:
    return _("The game is too long for one page, so the replay stops before its end.")


class ReplayFrames:
    """Each stop of a replay, from every viewpoint at once. The reader is no player, nor "you"."""

    def __init__(self, replay: Replay, inks: Sequence[str]) -> None:
        """`inks` are the players', by seat."""
        viewpoints, stops = replay.viewpoints(), dict(stops_of(replay))
        self._viewpoints = [viewpoint_in_words(each, replay) for each in viewpoints]
        self._inks = inks
        self._looks: dict[CardArt, int] = {}  # each picture's number, in order
        self._games: list[GamePresenter[Any]] = []  # by viewpoint
        self.frames: list[Json] = []
        history: list[Event] = []
        faces_by_moment = zip(*map(replay.faces_by_moment, viewpoints), strict=True)
        for index, (moment, seen) in enumerate(zip(replay.moments, faces_by_moment, strict=True)):
            if index in stops:
                history = history + stops[index]
                views = (View(moment.game, None, dict(faces), history) for faces in seen)
                self._show([Position(view, replay.names) for view in views])
                self.frames.append(self._frame(moment.step, stops[index]))

    def data(self, count: int) -> Json:
        """Return all that the script needs to show the first `count` frames."""
        frames = [
            frame | {"place": _("{number:,} of {all:,}", number=number, all=count)}
            for number, frame in enumerate(self.frames[:count], 1)
        ]
        return {
            "viewpoints": self._viewpoints,
            "looks": [art._asdict() for art in self._looks],
            "frames": frames,
            "speeds": [{"times": speed, "label": speed_in_words(speed)} for speed in SPEEDS],
            "letters": {"earlier": earlier_key(), "later": later_key(), "view": viewpoint_key()},
            "words": {
                "play": pgettext("button of a replay", "Play"),
                "pause": pgettext("button of a replay", "Pause"),
                "hidden": _("A hidden card"),
            },
        }

    def _show(self, positions: Sequence[Position[Any]]) -> None:
        self._games = self._games or list(map(onlooker, positions))
        for game, position in zip(self._games, positions, strict=True):
            game.show(position)

    def _frame(self, step: int, events: Sequence[Event]) -> Json:
        games = self._games
        boards = [game.build(ActionList()) for game in games]
        public, rows = boards[-1], dict[int, list[Json]]()  # a spectator's is the last
        for zones in zip(*(board.zones for board in boards), strict=True):
            rows.setdefault(zones[-1].row, []).append(self._zone(public, zones))
        lines = [
            {"text": line.text, "seen": seen, "big": event.highlight}
            for event in events
            for line, seen in _by_audience(in_full(event, game.voice) for game in games)
            if line
        ]
        bluffs = (any(game.is_bluff(e, game.view.faces) for e in events) for game in games)
        return {
            "step": step,
            "banner": " · ".join(filter(None, (public.turn, public.banner))),
            "rows": [rows[number] for number in sorted(rows)],
            "lines": lines,
            "big": any(event.highlight for event in events),
            "bluff": dict(_by_audience(bluffs)).get(True, 0),
        }

    def _zone(self, board: BoardShown, zones: Sequence[ZoneShown]) -> Json:
        """Merge one zone as each viewpoint has it. Its words are those that everyone may see."""
        zone, seat = zones[-1], zones[-1].seat
        places = zip(*(each.cards for each in zones), strict=True)
        return {
            "title": zone.title,
            "note": zone.note,
            "cards": [self._card(*each) for cards in places for each in _by_audience(cards)],
            "seat": seat,
            "active": seat is not None and board.seats[seat].active,
            "small": zone.small,
            "ink": "muted" if seat is None else self._inks[seat],
        }

    def _card(self, card: CardShown, seen: int) -> Json:
        if not card.name:
            return {"seen": seen}
        game, art = self._games[0], CardArt(card.name, NO_PICTURE, "text")
        if card.face is not None:
            art = game.card_art(game.game, card.face)
        look = self._looks.setdefault(art, len(self._looks))
        stamp = card.stamp and {"text": card.stamp.text, "bluff": card.stamp.tone is Tone.BAD}
        return {"seen": seen, "look": look} | ({"stamp": stamp} if stamp else {})


def _by_audience(by_viewpoint: Iterable[H]) -> Iterator[tuple[H, int]]:
    """Yield each different value, with the audience that has it."""
    audiences: dict[H, int] = {}
    for bit, value in enumerate(by_viewpoint):
        audiences[value] = audiences.get(value, 0) | 1 << bit
    yield from audiences.items()
