"""The duel's presenter: what can be done at its table, and the cards chosen so far."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from netcore.analysis.review.judge import Advice
from netcore.games.base import Event, View, Voice
from netcore.games.needs import Cards, Choose, Face, Move, Seat
from netcore.games.terrible import Kind, Phase, TerribleMonster, moves
from netcore.games.terrible.events import Broke, Countered, Hurt, Played, Threw
from netcore.games.terrible.state import SEATS
from netcore.games.terrible.tracker import Location, places
from tui.games.terrible import art, story, words, zones
from tui.games.terrible.reactions import DuelReactions
from tui.games.terrible.review.reasons import reason_for
from tui.language import _, ngettext, pgettext, say, sentences
from tui.present.board import BoardShown, CardShown, ZoneShown
from tui.present.data import Action, Line, Placement, Tone
from tui.present.game import COUNT, NUMBERED, GamePresenter, Position, stepped
from tui.present.keys import back_keys
from tui.present.move_questions import MoveQuestion
from tui.present.presenter import ActionList, Effect

# The prompts that offer cards other than those of the hand.
ELSEWHERE = (moves.REVIVE, moves.BANISH, moves.SALVAGE, moves.SEEK, moves.SABOTAGE, moves.DIVINE)
CONFIRM, CLOSE = "confirm", "close"
_ARROWS = (("previous", -1, "up", "left"), ("next", 1, "down", "right"))


class DuelPresenter(GamePresenter[TerribleMonster]):
    """Presents a duel. A move with cards is chosen and then confirmed; any other is a button."""

    verdicts = (Hurt,)
    reactions = DuelReactions()

    describe = staticmethod(words.describe)
    question = staticmethod(words.question)
    label = staticmethod(words.label)
    short_label = staticmethod(words.short_label)
    key_help = staticmethod(words.key_help)
    card_art = staticmethod(art.card_art)
    count = staticmethod(zones.count)
    summary = staticmethod(story.summary)
    mentions = staticmethod(story.mentions)
    high_points = staticmethod(story.high_points)
    column_title = staticmethod(story.column_title)
    award_words = staticmethod(story.award_words)
    chart_title = staticmethod(story.chart_title)
    standing_words = staticmethod(story.standing_words)
    habit_name = staticmethod(story.habit_name)

    _order: Sequence[Face] = ()  # of the hand. Handles change at every pick, so it goes by faces

    @classmethod
    def reason(
        cls, view: View[TerribleMonster], voice: Voice, advice: Advice, played: Move | None
    ) -> str:
        return reason_for(view, advice, played)

    @classmethod
    def describes(cls, topic: str) -> bool:
        return topic == moves.PLAY

    @classmethod
    def is_replay_stop(cls, game: TerribleMonster, events: Sequence[Event]) -> bool:
        return game.phase not in (Phase.DRAW, Phase.RESHUFFLE, Phase.SEEK_SHUFFLE)

    # Following the game

    def begin_question(self) -> None:
        super().begin_question()
        self._chosen: Kind | None = None  # if it were kept, one press of its number would play it
        self._discarding: frozenset[Kind] = frozenset()
        self._list: str | None = None  # the id of the action whose list covers the table
        self._reading: Kind | None = None  # in that list

    def show(self, position: Position[TerribleMonster]) -> Sequence[Event]:
        fresh, game, faces = super().show(position), position.view.game, position.view.faces
        hand = () if self.seat is None else game.hands[self.seat]
        if all(card in faces for card in hand):  # Sabotage hides the faces for a moment
            held = sorted(faces[card] for card in hand)
            kept = [face for face in self._order if face in held]
            self._order = kept + [face for face in held if face not in kept]
        self._known = places(self.view)
        legal = self.view.moves() if self.topic else []
        about = {move: frozenset(words.kinds_in(game, move, faces)) for move in legal}
        self._buttons = [move for move in legal if not about[move]]
        self._moves_with = {kinds: move for move, kinds in about.items() if kinds}
        if self._chosen not in self._options():
            self._chosen = None
        return fresh

    def _options(self) -> list[Kind]:
        """Return the hand, or whatever the prompt offers instead."""
        if self.topic in ELSEWHERE:
            return sorted(kind for (kind,) in self._moves_with)
        return [self.game.kind(face) for face in self._order]

    # The table

    def table(self, actions: ActionList) -> BoardShown:
        game, buttons = self.game, list[str]()
        if game.phase in words.DEALING:
            return BoardShown(headline=self.waiting_line(), zones=self._zones(None))
        if self._list:
            return self._listing(actions)
        options = None
        if self.is_yours(self.seat) or self.topic:
            options = self._offer_cards(actions)
            buttons = self._offer_buttons(actions)
        self._offer_lists(actions)
        plays = ngettext("{count} play left", "{count} plays left", game.plays_left)
        blow = self.latest(Hurt)
        return BoardShown(
            headline=self._headline(),
            news=self._news(),
            banner=plays if game.turn_number and not game.outcome else "",
            turn=_("Turn {number}", number=game.turn_number) if game.turn_number else "",
            zones=self._zones(options),
            hit=zones.hit(game, blow) if isinstance(blow, Hurt) else None,
            buttons=tuple(buttons),
            cue=self._cue(actions.by_id[CONFIRM]) if CONFIRM in buttons else "",
        )

    def figures(self, seat: Seat) -> tuple[Line, ...]:
        """Return the life, the chips and the cards, and how many of those the player knows."""
        game = self.game
        figures = (
            Line(say(words.life(game.life[seat])), Tone.STRONG),
            Line(say(words.chips(game.chips[seat]))),
            Line(say(words.cards(len(game.hands[seat]))), Tone.QUIET),
        )
        known = sum(place is Location.THEIRS for place in self._known.values())
        if not known or self.seat != 1 - seat:
            return figures
        return (*figures, Line(ngettext("{count} known", "{count} known", known), Tone.GOOD))

    def is_active(self, seat: Seat) -> bool:
        game = self.game
        return bool(game.turn_number) and seat == (
            game.outcome.winner if game.outcome else game.turn
        )

    def _headline(self) -> Line:
        game, need = self.game, self.game.need
        if self.topic == moves.PLAY and (kind := self._chosen) is not None:
            doubt = words.why_not(game, game.turn, kind) or words.caution(game, kind)
            if doubt:
                return Line(doubt, Tone.NOTABLE)
        if self.topic:
            return Line(words.question(game, self.voice), Tone.STRONG)
        if game.phase is Phase.THROW:
            return Line(_("Waiting for rock, paper or scissors."))
        if isinstance(need, Choose) and not self.is_yours(need.seats[0]):
            return Line(words.waiting(game, self.position.names[need.seats[0]]))
        return self.waiting_line()

    def _cue(self, confirm: Action) -> str:
        if self.topic == moves.DISCARD:
            return _("Mark them. {press} to confirm.", press=self.how(confirm))
        return _("Choose one. {press} to confirm.", press=self.how(confirm))

    def _news(self) -> Line | None:
        if self.game.ended_by is not None and isinstance(blow := self.latest(Hurt), Hurt):
            return Line(words.final_blow(blow, self.voice), Tone.STRONG)
        danger = words.danger(self.game, self.seat)
        return Line(danger, Tone.BAD) if danger else None

    def _zones(self, options: tuple[CardShown, ...] | None) -> tuple[ZoneShown, ...]:
        """Return the zones. `options` are the cards that the player can choose among."""
        names, offer = self.position.names, list[ZoneShown]()
        hands = [zones.hand(self.view, seat, names[seat]) for seat in SEATS]
        if options and self.topic in ELSEWHERE:
            offer.append(
                ZoneShown(zones.OPTIONS, _("Choose one"), "", options, row=zones.OPTIONS_ROW)
            )
        elif options is not None and self.seat is not None:
            hands[self.seat] = replace(hands[self.seat], title=_("Your hand"), cards=options)
        if self.topic == moves.THROW:
            offer.append(zones.signs())
        left, right = (zones.monsters(self.game, seat, names[seat]) for seat in SEATS)
        stacks = zones.stacks(self.view, words.DISCARDS * (self.game.phase not in words.DEALING))
        return (*hands, left, self._middle(), right, *stacks, *offer)

    def _middle(self) -> ZoneShown:
        latest = self.latest(Played, Countered, Broke, Hurt, Threw)
        if self._chosen is not None and self.topic not in (moves.COUNTER, moves.BREAK):
            return zones.middle(zones.card(self.game, self._chosen, chosen=True))
        if isinstance(latest, Played | Countered | Broke | Hurt):
            return zones.middle(zones.latest_card(self.game, latest, self.voice))
        if self.game.phase in words.DEALING:
            return zones.middle(CardShown())
        threw = latest if isinstance(latest, Threw) else None
        return zones.throws(threw, self.seat or 0, is_asked=self.topic == moves.THROW)

    # Making a move

    def ask(self, picked: Cards) -> MoveQuestion:
        asked, card = super().ask(picked), self.game.casting
        if self.topic == moves.COUNTER and card:  # a board would show the card's text
            reads = _("It reads: {text}", text=words.card_text(card.kind))
            return asked._replace(text=sentences(asked.text, reads))
        return asked

    def suggest(self, move: Move) -> None:
        kinds = words.kinds_in(self.game, move, self.view.faces)
        self._chosen, self._list = kinds[0] if kinds else None, None
        self._discarding = frozenset(kinds if self.topic == moves.DISCARD else ())

    def actions_for(self, move: Move) -> list[str]:
        ids, kinds = (
            [CLOSE] * bool(self._list),
            set(words.kinds_in(self.game, move, self.view.faces)),
        )
        if not kinds:
            return [*ids, _id_of(move)]
        to_touch = (
            kinds ^ self._discarding if self.topic == moves.DISCARD else kinds - {self._chosen}
        )
        return [*ids, *(_card_id(kind) for kind in self._options() if kind in to_touch), CONFIRM]

    def _offer_cards(self, actions: ActionList) -> tuple[CardShown, ...]:
        game, options, cards = self.game, self._options(), list[CardShown]()
        if game.outcome:
            return tuple(zones.card(game, kind) for kind in options)
        label, is_marking = pgettext("in the bar of keys", "card"), self.topic == moves.DISCARD
        for place, kind in enumerate(options):
            id, keys = _card_id(kind), [str(place + 1)] * (place < NUMBERED)
            where, touch = Placement.MAIN if keys else Placement.BODY, partial(self._touch, kind)
            if kind is self._chosen and not is_marking:
                # Confirming has another id, so a tap that was meant to choose can never play.
                actions.add(id, label, touch, placement=Placement.BODY, lasting=True)
                id, (effect, refusal) = f"{CONFIRM}:{kind.value}", self._confirming()
                actions.add(id, label, effect, *keys, refusal=refusal, placement=where)
            else:
                actions.add(id, label, touch, *keys, placement=where, lasting=True)
            tag = (
                Line(pgettext("on a marked card", "discard")) if kind in self._discarding else None
            )
            cards.append(zones.card(game, kind, tag, chosen=kind is self._chosen, action=id))
        for id, by, *keys in _ARROWS:
            move_on = partial(self._choose, stepped(options, self._chosen, by))
            actions.add(id, label, move_on, *keys, placement=Placement.BODY, lasting=True)
        if is_marking and self._chosen is not None:
            mark = partial(self._touch, self._chosen)
            actions.add("mark", label, mark, "space", placement=Placement.BODY)
        return tuple(cards)

    def _offer_buttons(self, actions: ActionList) -> list[str]:
        """Offer the moves, and return their ids. The one that declines comes last."""
        if not self.topic:
            return []
        ids = []
        if self._moves_with or self.topic == moves.PLAY:
            (effect, refusal), move = self._confirming(), self._picked_move()
            label = self.short_label(self.game, move, self.voice) if move else _("confirm")
            actions.add(CONFIRM, label, effect, "enter", refusal=refusal, placement=Placement.BODY)
            ids.append(CONFIRM)
        for move in sorted(self._buttons, key=lambda move: move.action == moves.PASS):
            id, label = _id_of(move), self.short_label(self.game, move, self.voice)
            actions.add(
                id, label, partial(self.play, move), words.key_of(id), placement=Placement.BODY
            )
            ids.append(id)
        return ids

    def _picked_move(self) -> Move | None:
        if self.topic == moves.DISCARD:
            return self._moves_with.get(self._discarding)
        if self.topic and self._chosen is not None:
            return self._moves_with.get(frozenset({self._chosen}))
        return None

    def _confirming(self) -> tuple[Effect, str | None]:
        """Return what confirming the chosen cards does, and why it cannot be done."""
        if move := self._picked_move():
            return partial(self.play, move), None
        return lambda: None, self._objection()

    def _objection(self) -> str:
        if self.topic == moves.DISCARD:
            wanted = len(next(iter(self._moves_with)))
            return ngettext(
                "Mark {count} card to discard.", "Mark {count} cards to discard.", wanted
            )
        if self._chosen is None:
            return _("Choose a card first.")
        if self.topic == moves.SUMMON:
            return _("{card} is not a monster. Choose another card.", card=self._chosen.title)
        return words.why_not(self.game, self.view.player, self._chosen) or _("Wait a moment.")

    def _choose(self, kind: Kind | None) -> None:
        self._chosen = kind

    def _touch(self, kind: Kind) -> None:
        self._chosen = kind
        if self.topic == moves.DISCARD:
            self._discarding ^= {kind}

    # The lists

    def _offer_lists(self, actions: ActionList) -> None:
        where = Placement.MORE if self.game.outcome else Placement.MAIN
        for id, label in ((COUNT, _("all cards")), (words.DISCARDS, _("discards"))):
            toggle = partial(self._open_list, None if id == self._list else id)
            actions.add(id, label, toggle, words.key_of(id), placement=where, lasting=True)

    def _open_list(self, id: str | None) -> None:
        self._list, self._reading = id, None

    def _read(self, kind: Kind | None) -> None:
        self._reading = kind

    def _listing(self, actions: ActionList) -> BoardShown:
        game, is_all = self.game, self._list == COUNT
        kinds = list(Kind) if is_all else [laid.kind for laid in reversed(game.discard)]
        close, label = partial(self._open_list, None), pgettext("a card's text", "read")
        actions.add(CLOSE, _("close the list"), close, *back_keys(), "enter", "space", lasting=True)
        self._offer_lists(actions)
        for id, by, *keys in _ARROWS:
            read = partial(self._read, stepped(kinds, self._reading, by))
            actions.add(id, label, read, *keys, placement=Placement.BODY, lasting=True)
        cards = []
        for kind in kinds:
            id, tag = f"read:{kind.value}", zones.where(self._known, kind) if is_all else None
            actions.add(
                id, label, partial(self._read, kind), placement=Placement.BODY, lasting=True
            )
            cards.append(zones.card(game, kind, tag, chosen=kind is self._reading, action=id))
        if self._reading is not None:
            headline = Line(words.card_text(self._reading))
        elif is_all:
            headline = Line(_("An unknown card is in a hand or in the deck."), Tone.QUIET)
        else:
            headline = Line("" if kinds else _("It is empty."), Tone.QUIET)
        title = _("All 16 cards") if is_all else _("The discard pile, newest first")
        note = _("Choose a card to read it.") if self._reading is None else ""
        zone = ZoneShown(zones.LIST, title, note, tuple(cards), action=CLOSE, small=True)
        return BoardShown(headline=headline, zones=(zone,))


def _card_id(kind: Kind) -> str:
    return f"card:{kind.value}"


def _id_of(button: Move) -> str:
    return moves.THROWS[button.target] if button.action == moves.THROW else button.action
