"""The base of each game's presenter: its table in words and zones, and its moves as actions."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from types import MappingProxyType
from typing import ClassVar, Generic, TypeVar

from netcore.avatars import Avatar, by_name
from netcore.client.scenes import Ask, DealStage, Player, Presence, Taunt
from netcore.games.base import Event, Game, View, Voice
from netcore.games.needs import Cards, Choose, Manner, Move, Seat
from tui.language import _, ngettext, pgettext, say
from tui.present import move_questions as asking
from tui.present.board import BoardShown, CardShown, Mention, Meter, SeatShown, ZoneShown
from tui.present.chat import taunt_text
from tui.present.data import Line, Placement, Tone
from tui.present.game_words import GameWords
from tui.present.move_questions import MoveChoice, MoveQuestion
from tui.present.presenter import ActionList, How, Sequel
from tui.present.reader import names_for_the_reader
from tui.present.story import Story
from tui.present.talk.moods import Mood
from tui.present.talk.phrases import PHRASES
from tui.present.talk.table_talk import Bubble
from tui.present.times import clock
from tui.present.waiting import stage_in_words

G = TypeVar("G", bound=Game)
T = TypeVar("T")

COUNT = "count"  # the id of the action that shows what the player could have counted, if any
NUMBERED = 9  # choices that have a key of their own
MOST_NAMED = 2  # players whom a headline names
_SILENCE: Mapping[Seat, Bubble] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Position(Generic[G]):
    """One moment at a table. A replay has no `players` and no `ask`."""

    view: View[G]
    names: tuple[str, ...]
    players: tuple[Player, ...] = ()
    ask: Ask | None = None
    progress: tuple[DealStage, float] | None = None
    avatars: tuple[Avatar, ...] = ()  # by default, those that the names would choose

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", names_for_the_reader(self.names))


def stepped(among: Sequence[T], chosen: T | None, by: int) -> T | None:
    """Return the choice that an arrow key moves to. With none chosen yet, it goes to an end."""
    if chosen in among:
        return among[(among.index(chosen) + by) % len(among)]
    return among[0 if by > 0 else -1] if among else None


def ready_made_speech() -> list[str]:
    """Return every taunt and every bot's remark: a board must have room for each."""
    remarks = (each for bot in PHRASES.values() for occasion in bot for each in occasion)
    return [*map(taunt_text, Taunt), *map(say, remarks)]


class GamePresenter(GameWords[G]):
    """Presents one table of one game, and keeps the cards that the player has chosen so far.

    This base class suits any game: it offers a list of the moves. A game with a board of its own
    overrides `table`, `suggest` and `actions_for`.
    """

    verdicts: ClassVar[tuple[type[Event], ...]] = ()  # events that a board takes time to act out

    _standing: tuple[SeatShown, ...]  # as far as the game decides them; made once for a position

    def __init__(self, position: Position[G], play: Callable[[Move], Sequel], how: How) -> None:
        """`play` is given each move that the player completes."""
        self.position, self.play, self.how = position, play, how
        self._avatars = position.avatars or by_name(position.names)
        self._story = Story(self.summary, self.merges_with, self._all_mentions())
        self._told = 0  # events that are in the story
        self._before: BoardShown | None = None
        self.begin_question()
        self.show(position)

    # Following the game

    def show(self, position: Position[G]) -> Sequence[Event]:
        """Take a new position, add its new events to the story, and return them."""
        history, voice = position.view.history, position.view.voice(position.names)
        if went_back := len(history) < self._told:  # in a replay, or a spectator's was reloaded
            self._story.clear()
            self._told, self._before = 0, None
        fresh, latest_first = history[self._told :], reversed(range(self._told, len(history)))
        verdicts = (at for at in latest_first if isinstance(history[at], self.verdicts))
        if not went_back and position is not self.position and (at := next(verdicts, -1)) >= 0:
            self._story.tell(history[self._told : at], voice)
            self._told = at
            self._before = self._as_it_stood(history[:at])
        self._story.tell(history[self._told :], voice)
        self._told, asked, self.position = len(history), self.position.ask, position
        if position.ask != asked:
            self.begin_question()
        self._standing = ()
        self._description = tuple(self.describe(self.game, voice))
        self._asking = self.ask(self._picked) if self.topic else MoveQuestion("")
        return fresh

    def begin_question(self) -> None:
        """Reset what belongs to one question. Called at the start, and whenever `ask` changes."""
        self._picked: Cards = ()
        self._marked: int | None = None

    def add_to_story(self, line: Line) -> None:
        """Put chat, or news of the table, among the events."""
        self._story.add(line)

    @property
    def story(self) -> list[Line]:
        """The whole story in full. It can be long, so ask for it only to show it."""
        return self._story.lines()

    def _all_mentions(self) -> tuple[Mention, ...]:
        players = (Mention(name, seat) for seat, name in enumerate(self.position.names))
        # Translators: each form in which the story addresses the player, with spaces between,
        # both as it begins a sentence and within one. These words get the player's colour.
        forms = pgettext("the reader, to be coloured", "You you").split()
        reader = (Mention(form, self.seat, "bold") for form in forms if self.seat is not None)
        return (*self.mentions(), *reader, *players)

    def _as_it_stood(self, history: Sequence[Event]) -> BoardShown:
        """Return the old table with these events told, and with nothing asked."""
        now = self.position
        self.position = replace(now, view=replace(now.view, history=history), ask=None)
        self._standing = ()
        seats = self._seats(0, _SILENCE)
        table = replace(self.table(ActionList()), seats=seats, story=tuple(self._story.brief))
        self.position = now
        return table

    # The presentation

    def build(
        self, actions: ActionList, now: float = 0.0, bubbles: Mapping[Seat, Bubble] = _SILENCE
    ) -> BoardShown:
        """Add the game's own to `actions`, and return the table at the monotonic time `now`."""
        position, table, typed = self.position, self.table(actions), dict[str, str]()
        for choice in self._asking.choices:
            take = partial(self._take, choice)
            actions.add(choice.id, choice.label, take, placement=Placement.BODY)
            typed |= dict.fromkeys(choice.words, choice.id)
        if self._picked:
            again = partial(self._pick, ())
            actions.add("again", _("begin again"), again, "0")
            typed["0"] = "again"
        progress = position.progress
        return replace(
            table,
            seats=self._seats(now, bubbles),
            speakers=tuple(bubbles),
            story=tuple(self._story.brief),
            progress=Meter(stage_in_words(progress[0]), progress[1]) if progress else None,
            time_left=self._time_left(now),
            before=self._before,
            description=self._description,
            question=self._asking.text,
            choices=tuple(choice.id for choice in self._asking.choices),
            shortcuts=tuple((dict(table.shortcuts) | typed).items()),
        )

    def table(self, actions: ActionList) -> BoardShown:
        """Add the actions of the cards, zones and buttons, and return them with the headline."""
        if not self.topic:
            return BoardShown(headline=self.waiting_line())
        offered, cards = self._asking.choices, []
        for place, choice in enumerate(offered):
            id, keys = f"mark:{place}", [str(place + 1)] * (place < NUMBERED)
            is_marked, where = place == self._marked, Placement.MAIN if keys else Placement.BODY
            effect = partial(self._take, choice) if is_marked else partial(self._mark, place)
            actions.add(id, _("choose"), effect, *keys, placement=where)
            cards.append(CardShown(name=choice.label, chosen=is_marked, action=id))
        for id, by, *keys in (("previous", -1, "up", "left"), ("next", 1, "down", "right")):
            to = partial(self._mark, stepped(range(len(offered)), self._marked, by))
            actions.add(id, _("choose"), to, *keys, placement=Placement.BODY)
        refusal = _("Choose a move first.") if self._marked is None else None
        confirm = partial(self._take, offered[self._marked or 0])
        buttons = [actions.add("confirm", _("confirm"), confirm, "enter", refusal=refusal).id]
        if self.is_racing:
            decline = partial(self._take, offered[0])
            buttons.append(actions.add("pass", pgettext("button", "pass"), decline, "space").id)
        return BoardShown(
            headline=Line(self._asking.text, Tone.NOTABLE),
            zones=(ZoneShown("moves", "", cards=tuple(cards), small=True),),
            buttons=tuple(buttons),
        )

    def waiting_line(self) -> Line:
        """Say whom or what the game waits for, or how it has ended."""
        need, names = self.game.need, self.position.names
        if outcome := self.game.outcome:
            if outcome.winner is None:
                return Line(_("The game is drawn."), Tone.STRONG)
            if outcome.winner == self.seat:
                return Line(_("You win!"), Tone.STRONG)
            return Line(_("{name} wins!", name=names[outcome.winner]), Tone.STRONG)
        if not isinstance(need, Choose):
            progress = self.position.progress
            return Line(f"{stage_in_words(progress[0])}…" if progress else "", Tone.QUIET)
        others = tuple(names[seat] for seat in need.seats if seat != self.seat)
        if len(others) > MOST_NAMED:
            n = len(others)
            return Line(ngettext("Waiting for {count} player.", "Waiting for {count} players.", n))
        return Line(_("Waiting for {names}.", names=others) if others else "")

    def figures(self, seat: Seat) -> tuple[Line, ...]:
        """Return a few words each on how a seat stands."""
        return (Line(self.standing_words(self.game.standing()[seat])),)

    def is_active(self, seat: Seat) -> bool:
        """Return whether to mark a seat: the game waits for them, or they have won."""
        need, outcome = self.game.need, self.game.outcome
        return (
            outcome.winner == seat if outcome else isinstance(need, Choose) and seat in need.seats
        )

    def _seats(self, now: float, bubbles: Mapping[Seat, Bubble]) -> tuple[SeatShown, ...]:
        game, history = self.game, self.view.history
        self._standing = self._standing or tuple(
            SeatShown(
                self.position.names[seat],
                self._avatars[seat],
                self.reactions.mood(game, history, seat).value,
                standing,
                self.figures(seat),
                active=self.is_active(seat),
                you=pgettext("a player", "You") if self.is_yours(seat) else "",
            )
            for seat, standing in enumerate(game.standing())
        )
        return tuple(self._seat(s, now, bubbles.get(s)) for s in range(len(self._standing)))

    def _seat(self, seat: Seat, now: float, bubble: Bubble | None) -> SeatShown:
        """Add what a player is saying, and whether they are here."""
        shown = self._standing[seat]
        if self.position.players:
            player = self.position.players[seat]
            face = Mood.ASLEEP.value if player.presence is Presence.AWAY else shown.face
            shown = replace(shown, face=face, presence=_presence(player, now))
        if bubble:
            face = bubble.mood.value if bubble.mood else shown.face
            shown = replace(shown, face=face, speech=bubble.text)
        return shown

    def _time_left(self, now: float) -> Meter | None:
        if not (self.is_racing and (ask := self.position.ask) and ask.deadline):
            return None
        left = max(ask.deadline - now, 0)
        seconds = ngettext("{count} second", "{count} seconds", ceil(left))
        return Meter(seconds, min(left / max(ask.deadline - ask.opened, 0.1), 1))

    # Making a move

    def ask(self, picked: Cards) -> MoveQuestion:
        """Return the next question on the way to a move, once these cards have been picked."""
        moves, text = self.view.moves(), self.question(self.game, self.voice)
        if asking.picks_several(moves):
            return asking.one_at_a_time(text, moves, self.label_of, picked)
        first, *rest = asking.one_for_each(moves, self.label_of)
        words = asking.pass_words() if self.is_racing else ()
        return MoveQuestion(text, (first._replace(words=words), *rest))

    def numbers_for(self, move: Move) -> list[int]:
        """Return the numbers of the `choices` that make a move, from its first question on."""
        faces, numbers = self.view.faces, list[int]()
        picked: Cards = ()
        wanted = sorted(faces[card] for card in move.cards)

        def leads_there(choice: MoveChoice) -> bool:
            if isinstance(then := choice.then, Move):
                is_alike = (then.action, then.target) == (move.action, move.target)
                return is_alike and sorted(faces[card] for card in then.cards) == wanted
            return not Counter(faces[card] for card in then) - Counter(wanted)

        while True:
            offered = enumerate(self.ask(picked).choices, 1)
            number, choice = next(each for each in offered if leads_there(each[1]))
            numbers.append(number)
            if isinstance(choice.then, Move):
                return numbers
            picked = choice.then

    def suggest(self, move: Move) -> None:
        """Choose a move's cards, without making it."""
        self._pick(())
        self._marked = self.numbers_for(move)[0] - 1

    def actions_for(self, move: Move) -> list[str]:
        """Return the ids of the cards, zones and buttons to touch, from here on, for a move."""
        ids = [id for number in self.numbers_for(move) for id in (f"mark:{number - 1}", "confirm")]
        if self._picked:
            return ["again", *ids]
        return ids[1:] if ids[0] == f"mark:{self._marked}" else ids

    def _take(self, choice: MoveChoice) -> Sequel:
        if not isinstance(choice.then, Move):
            return self._pick(choice.then)
        self._pick(())  # in case the move is turned down, as in a lesson
        return self.play(choice.then)

    def _pick(self, cards: Cards) -> Sequel:
        self._picked, self._marked, self._asking = cards, None, self.ask(cards)
        return None

    def _mark(self, place: int | None) -> None:
        self._marked = place

    # For the games' own use

    @property
    def view(self) -> View[G]:
        return self.position.view

    @property
    def game(self) -> G:
        return self.position.view.game

    @property
    def seat(self) -> Seat | None:
        return self.position.view.seat

    @property
    def voice(self) -> Voice:
        return self.position.view.voice(self.position.names)

    @property
    def topic(self) -> str | None:
        """What the player is being asked, if anything."""
        prompt = self.view.prompt
        return prompt.topic if prompt and self.position.ask else None

    @property
    def is_racing(self) -> bool:
        prompt = self.view.prompt
        return bool(self.topic and prompt and prompt.manner is Manner.RACE)

    def is_yours(self, seat: Seat | None) -> bool:
        """Return whether the player sits in this seat. In a replay they sit in none."""
        return seat == self.seat and bool(self.position.players)

    def label_of(self, move: Move) -> str:
        return self.label(self.game, move, self.voice)

    def latest(self, *kinds: type[Event]) -> Event | None:
        """Return the last event of any of these kinds."""
        return next((e for e in reversed(self.view.history) if isinstance(e, kinds)), None)


def _presence(player: Player, now: float) -> Line | None:
    match player.presence:
        case Presence.AWAY if player.waited_until and now:
            # Translators: about 10 cells, with the time for which the table will wait, as in 1:30.
            return Line(_("away {time}", time=clock(player.waited_until - now)), Tone.BAD)
        case Presence.AWAY:
            return Line(pgettext("a player at a table", "away"), Tone.BAD)
        case Presence.LEFT:
            return Line(pgettext("a player at a table", "left"), Tone.BAD)
        case Presence.REMOVED:
            return Line(pgettext("a player at a table", "removed"), Tone.BAD)
    return Line(pgettext("a player at a table", "bot"), Tone.QUIET) if player.bot else None
