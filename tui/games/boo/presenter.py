"""The presenter of Monster Boo: choose a card, then a pile, and shout or pass in between."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from netcore.games.base import Event, Voice
from netcore.games.boo import MonsterBoo, Phase, moves
from netcore.games.boo.cards import FAIRY, name_of
from netcore.games.boo.events import Played, Shouted, Unchallenged, Verdict
from netcore.games.boo.state import PILES
from netcore.games.needs import Card, Cards, Face, Move, Seat
from tui.games.boo import cards, counting, result, story, words, zones
from tui.games.boo.hand import Hand
from tui.games.boo.reactions import BooReactions
from tui.games.boo.review.reasons import reason_for
from tui.language import _, ngettext, pgettext, say, sentences
from tui.present.board import BoardShown, CardShown, ZoneShown
from tui.present.data import Line, Placement, Tone
from tui.present.game import COUNT, GamePresenter, Position, stepped
from tui.present.move_questions import MoveChoice, MoveQuestion, one_for_each
from tui.present.presenter import ActionList, How, Sequel

AFTER_A_BOO = (moves.GIFT, moves.HEAD)  # the topics that want a card and no pile
FEW_CARDS = 2


class BooPresenter(GamePresenter[MonsterBoo]):
    """Presents a table of Monster Boo, and keeps the order of the hand and the chosen card."""

    reactions = BooReactions()
    verdicts = (Verdict,)
    has_bluffs = True

    describe = staticmethod(words.describe)
    question = staticmethod(words.question)
    label = staticmethod(words.label)
    key_help = staticmethod(words.key_help)
    tip = staticmethod(words.tip)
    reason = staticmethod(reason_for)
    count = staticmethod(counting.in_sentences)
    card_art = staticmethod(cards.card_art)
    mentions = staticmethod(cards.mentions)
    summary = staticmethod(story.summary)
    merges_with = staticmethod(story.merges_with)
    column_title = staticmethod(result.column_title)
    award_words = staticmethod(result.award_words)
    chart_title = staticmethod(result.chart_title)
    standing_words = staticmethod(result.standing_words)
    habit_name = staticmethod(result.habit_name)

    @classmethod
    def as_a_sentence(cls, game: MonsterBoo, move: Move, voice: Voice) -> str:
        if move.action == moves.BOO:  # its label is one already
            return cls.label(game, move, voice)
        return super().as_a_sentence(game, move, voice)

    @classmethod
    def describes(cls, topic: str) -> bool:
        return topic == moves.PLAY

    @classmethod
    def is_replay_stop(cls, game: MonsterBoo, events: Sequence[Event]) -> bool:
        if game.phase is Phase.PLAY:  # an unchallenged card leaves the table as it was
            return not any(isinstance(event, Unchallenged) for event in events)
        return game.phase in (Phase.WINDOW, Phase.GIFT, Phase.HEAD)

    @classmethod
    def is_bluff(cls, event: Event, faces: Mapping[Card, Face]) -> bool:
        if isinstance(event, Played) and event.card in faces:
            return not event.is_true(faces[event.card])
        return False

    def __init__(
        self, position: Position[MonsterBoo], play: Callable[[Move], Sequel], how: How
    ) -> None:
        self.hand = Hand()
        self._is_counting = False
        self._last_topic: str | None = None
        super().__init__(position, play, how)

    def show(self, position: Position[MonsterBoo]) -> Sequence[Event]:
        fresh, hand = super().show(position), self.hand
        if self.seat is not None and not self.game.dealing:
            faces = self.view.faces  # a replay lacks those of a seat that never gave its key
            hand.hold(faces[card] for card in self.game.hands[self.seat] if card in faces)
        if self.topic != self._last_topic:
            self._last_topic = self.topic
            if len(hand.filled) == 1:
                hand.chosen = hand.filled[0]  # there is nothing else to choose
            elif self.topic in AFTER_A_BOO:
                hand.chosen = None  # it was chosen to be played, and one key would now give it away
        return fresh

    # The table

    def table(self, actions: ActionList) -> BoardShown:
        game, view = self.game, self.view
        if game.dealing:
            if self.is_yours(self.seat):
                self._offer_piles(actions)  # only to say why not yet
            note = Line(_("Everyone shuffles in turn, so nobody knows the order."), Tone.QUIET)
            return BoardShown(headline=note, news=self._on_a_short_game())
        is_playing = self.is_yours(self.seat) and not game.outcome and self.seat not in game.out
        buttons = self._offer_moves(actions) if is_playing else ()
        count = actions.add(COUNT, _("count"), self._toggle_count, words.count_key(), lasting=True)
        piles = (
            zones.pile(view, pile, self._pile_tag(pile), f"pile:{pile}" * is_playing)
            for pile in range(PILES)
        )
        hands = (
            self._own_hand(seat, is_playing)
            if seat == self.seat
            else zones.hand_of(view, seat, name)
            for seat, name in enumerate(self.position.names)
        )
        last, latest = self.latest(Verdict), self.latest(Verdict, Played)
        verdict = last if isinstance(last, Verdict) else None
        return BoardShown(
            headline=self._headline(),
            news=zones.news(latest, game, self.voice) if isinstance(latest, Verdict) else None,
            banner=zones.banner(game),
            rule=zones.rule(game),
            zones=(*piles, *hands),
            turned=zones.turned(verdict) if verdict else None,
            challenge=zones.challenge(verdict, game, self.voice) if verdict else None,
            cue=_("Your turn") if self.topic == moves.PLAY else "",
            buttons=buttons,
            urgent=moves.BOO if self.topic == moves.BOO else "",
            count=counting.as_a_table(view, self.voice, self.how(count))
            if self._is_counting
            else None,
            shortcuts=tuple((word, moves.BOO) for word in words.shout_words() if is_playing),
        )

    def _on_a_short_game(self) -> Line | None:
        if not (self.game.short and (each := self.game.cards_each)):
            return None
        return Line(
            _("A short game: {each} cards each. The rest are set aside.", each=each), Tone.QUIET
        )

    def _own_hand(self, seat: Seat, is_playing: bool) -> ZoneShown:
        game, hand = self.game, self.hand
        held = [
            replace(
                cards.face_up(face, game.side_after_boo),
                tag=self._hand_tag(face),
                chosen=place == hand.chosen,
                action=f"card:{place}" * is_playing,
                place=place,
                fits=() if game.verdict else tuple(f"pile:{at}" for at in game.true_piles(face)),
            )
            for place, face in enumerate(hand.places)
            if face is not None
        ] or [CardShown(place=place) for place in range(len(game.hands[seat]))]
        name = self.position.names[seat]
        return ZoneShown("hand", name, zones.cards_left(game, seat), tuple(held), seat, row=1)

    def _hand_tag(self, face: Face) -> Line | None:
        """Say on which piles a card would be true, unless they are about to change."""
        if self.game.verdict or not (piles := self.game.true_piles(face)):
            return None
        keys = " ".join(zones.PILE_KEYS[pile].upper() for pile in piles)
        # Translators: under a Fairy, which is true on every pile. At most 7 letters.
        return Line(
            f"✓ {pgettext('a card is true', 'always') if face == FAIRY else keys}", Tone.GOOD
        )

    def _pile_tag(self, pile: int) -> Line | None:
        if self.topic != moves.PLAY or self.hand.face is None:
            return None
        if self.game.is_true(self.hand.face, pile):
            # Translators: what the chosen card would be on this pile. At most 7 letters.
            return Line(pgettext("on a pile", "true"), Tone.GOOD)
        return Line(pgettext("on a pile", "bluff"), Tone.QUIET)

    def _headline(self) -> Line:
        game, last = self.game, next(reversed(self.view.history), None)
        if self.topic:
            return Line(self._instruction(), Tone.STRONG)
        if game.outcome:
            return self.waiting_line()
        if game.phase is Phase.SECOND_DECK:
            return Line(_("Hands stay. A second deck replaces what was lost."), Tone.QUIET)
        if isinstance(last, Shouted):
            shouts = _("{name} shouts BOO!", name=self.position.names[last.seat])
            return Line(_("You shout BOO!") if last.seat == self.seat else shouts)
        if game.phase in (Phase.DRAW, Phase.WINDOW) and game.play:
            return Line(say(game.play.tell(self.voice)))
        return Line(self._who_is_choosing())

    def _instruction(self) -> str:
        if self.topic == moves.PLAY and self.hand.face is None:
            return _("Choose a card, then a pile.")
        if self.topic == moves.PLAY and self.hand.face is not None:
            return _("Lay the {card} on a pile.", card=name_of(self.hand.face))
        if self._only_fairies():
            return _("You hold only Fairies, so the old Monster comes back.")
        return self.question(self.game, self.voice)

    def _who_is_choosing(self) -> str:
        game = self.game
        seat = game.verdict.right if game.verdict else game.turn
        name = self.position.names[seat]
        match None if self.is_yours(seat) else game.phase:
            case Phase.PLAY:
                return _("{name} is choosing a card.", name=name)
            case Phase.GIFT:
                return _("{name} is choosing a card to give.", name=name)
            case Phase.HEAD:
                return _("{name} is choosing a new Monster.", name=name)
        return ""

    def figures(self, seat: Seat) -> tuple[Line, ...]:
        game, count = self.game, self.game.count(seat)
        if seat in game.out:
            return (Line(zones.cards_left(game, seat), Tone.BAD),)
        if game.dealing:
            return ()
        if seat == self.seat:
            # Translators: these two have 18 cells each.
            yours = ngettext("You: {count} card", "You: {count} cards", count)
            rest = _("{number} in reserve", number=len(game.reserves[seat]))
            return Line(yours), Line(rest, Tone.QUIET)
        theirs = ngettext("{count} card", "{count} cards", count)
        return (Line(f"{theirs}!", Tone.BAD) if count <= FEW_CARDS else Line(theirs),)

    def is_active(self, seat: Seat) -> bool:
        """Mark the winner, whoever won a Boo, or else whose turn it is."""
        game = self.game
        if game.outcome:
            return seat == game.outcome.winner
        return seat == (game.verdict.right if game.verdict else game.turn) and not game.dealing

    # Cards, piles and buttons

    def _offer_moves(self, actions: ActionList) -> tuple[str, ...]:
        """Add the actions of the hand, the piles and the buttons, and return the buttons' ids."""
        topic = self.topic
        shout, is_open = partial(self.play, Move(moves.BOO)), topic == moves.BOO
        refusal = None if is_open else _("There is nothing to shout Boo at just now.")
        actions.add(moves.BOO, _("BOO!"), shout, words.shout_key(), refusal=refusal)
        if is_open:
            decline = partial(self.play, Move(moves.PASS))
            actions.add(moves.PASS, pgettext("button", "pass"), decline, "space")
        self._offer_cards(actions)
        self._offer_piles(actions)
        if topic in AFTER_A_BOO:
            label, refusal = self._confirmation(), self._against_confirming()
            actions.add("confirm", label, self._confirm, "enter", refusal=refusal)
            return ("confirm",)
        return (moves.BOO, moves.PASS) if is_open else ()

    def _offer_cards(self, actions: ActionList) -> None:
        hand, label = self.hand, pgettext("what keys choose", "card")
        where = Placement.BODY if self.topic == moves.BOO else Placement.MAIN
        for place in hand.filled:
            add = partial(actions.add, f"card:{place}", label, placement=where)
            if (
                place == hand.chosen
                and self.topic in AFTER_A_BOO
                and not self._against_confirming()
            ):
                add(self._confirm, str(place + 1))
            else:
                add(partial(self._choose, place), str(place + 1), lasting=True)
        for id, key, by in (("previous", "left", -1), ("next", "right", 1)):
            step = partial(self._choose, stepped(hand.filled, hand.chosen, by))
            actions.add(id, label, step, key, placement=Placement.BODY, lasting=True)

    def _offer_piles(self, actions: ActionList) -> None:
        label, play = pgettext("what keys choose", "pile"), self.game.play
        against_laying = self._against_laying()
        for pile, key in enumerate(zones.PILE_KEYS):
            add = partial(actions.add, f"pile:{pile}", label)
            if self.topic == moves.HEAD and play and play.pile == pile:
                refusal = self._against_confirming()
                add(self._confirm, key, refusal=refusal, placement=Placement.BODY)
            else:
                add(partial(self._lay, moves.PLAY, pile), key, refusal=against_laying)

    def _against_laying(self) -> str | None:
        if self.topic == moves.PLAY:
            return _("Choose a card first, then a pile.") if self.hand.face is None else None
        return self._instruction() if self.topic else _("It is not your turn yet.")

    def _confirmation(self) -> str:
        if self._only_fairies():
            return _("show your Fairies")
        if self.topic == moves.HEAD:
            return _("lay it face up")
        return _("set it aside") if self.game.turn in self.game.out else _("give it")

    def _against_confirming(self) -> str | None:
        if self._only_fairies():
            return None
        if self.hand.face is None:
            return _("Choose a card first.")
        if self.topic == moves.HEAD and self.hand.face == FAIRY:
            return _("A Fairy cannot head a pile. Choose a Monster.")
        return None

    def _only_fairies(self) -> Move | None:
        offered = self.view.moves() if self.topic == moves.HEAD else ()
        return next((move for move in offered if move.action == moves.FAIRIES), None)

    def _choose(self, place: int | None) -> None:
        self.hand.chosen = place

    def _toggle_count(self) -> None:
        self._is_counting = not self._is_counting

    def _confirm(self) -> Sequel:
        assert self.topic
        return self.play(shown) if (shown := self._only_fairies()) else self._lay(self.topic, 0)

    def _lay(self, action: str, target: int) -> Sequel:
        alike = (m for m in self.view.moves() if (m.action, m.target) == (action, target))
        move = next(move for move in alike if self.view.faces[move.cards[0]] == self.hand.face)
        self.hand.spend()
        return self.play(move)

    def suggest(self, move: Move) -> None:
        if len(move.cards) == 1:
            self.hand.chosen = self.hand.places.index(self.view.faces[move.cards[0]])

    def actions_for(self, move: Move) -> list[str]:
        if move.action in (moves.BOO, moves.PASS):
            return [move.action]
        last = f"pile:{move.target}" if move.action == moves.PLAY else "confirm"
        face = self.view.faces[move.cards[0]]
        if move.action == moves.FAIRIES or face == self.hand.face:
            return [last]
        return [f"card:{self.hand.places.index(face)}", last]

    # Line mode, in which a play is a card and then a pile, and a shout is one letter

    def ask(self, picked: Cards) -> MoveQuestion:
        game, faces = self.game, self.view.faces
        if picked:
            plays = (move for move in self.view.moves() if move.cards == picked)
            text = _("On which pile? Type 0 for another card.")
            return MoveQuestion(text, one_for_each(plays, self.label_of))
        if game.phase is Phase.PLAY:
            held = {faces[move.cards[0]]: move.cards for move in self.view.moves()}
            choices = (MoveChoice(words.where_true(game, f), held[f]) for f in words.in_order(held))
            return MoveQuestion(self.question(game, self.voice), tuple(choices))
        asked = super().ask(picked)
        if game.phase is Phase.WINDOW and game.play:  # its claim was just said
            passing, shout = asked.choices
            size = len(game.piles[game.play.pile].cards)
            stake = ngettext("{count} card at stake.", "{count} cards at stake.", size)
            shout = shout._replace(words=words.shout_words())
            return MoveQuestion(sentences(stake, _("Shout Boo?")), (passing, shout))
        return asked
