"""Games that have begun: watching those in play, and finishing those that have stopped."""

from collections.abc import Iterator
from functools import partial

from netcore.client.scenes import OpenTable, UnfinishedDuel
from tui.language import _, pgettext, say
from tui.present.data import Placement
from tui.present.people import some_of
from tui.present.presenter import Sequel
from tui.present.question import AnswerOption, Question
from tui.present.room.offer import RoomOffer, in_sight, one_of, unless
from tui.present.room.shown import OpenTableShown
from tui.present.score import duel_in_words, opponent, own_duels
from tui.present.titles import title_of


def offer_tables(offer: RoomOffer) -> None:
    scene = offer.scene
    placement = in_sight(not scene.countdown, Placement.MORE)
    refusal = unless(own_duels(scene), _("No game of yours is unfinished."))
    offer.for_members(
        "finish",
        _("unfinished game"),
        partial(_finish, offer),
        pgettext("key on room: unfinished game", "u"),
        refusal=refusal,
        placement=placement,
        about=_("Go back to a game of yours that is unfinished, or call it off."),
    )
    offer.for_members(
        "calloff",
        _("Call it off"),
        lambda: _call_off(offer, _typed_duel(offer)),
        refusal=refusal,
        placement=Placement.BODY,
    )
    offer.for_members(
        "watch",
        _("watch"),
        partial(_choose_table, offer),
        pgettext("key on room: watch", "w"),
        refusal=unless(scene.tables, _("No game is being played just now.")),
        placement=placement,
        about=_("Watch a game that others are playing."),
    )


def list_tables(offer: RoomOffer) -> Iterator[OpenTableShown]:
    """Yield the tables in play, and offer for each the action that watches it."""
    for table in offer.scene.tables:
        id, label = f"table:{table.game_id}", _players_at(table)
        offer.for_members(id, label, partial(_watch, offer, table), placement=Placement.BODY)
        yield OpenTableShown(label, id)


def _players_at(table: OpenTable) -> str:
    if len(table.names) == 2:
        return _("{name} v {other}", name=table.names[0], other=table.names[1])
    return say(some_of(table.names))


def _choose_table(offer: RoomOffer) -> Sequel:
    tables = offer.scene.tables
    if offer.typed is None and len(tables) > 1:
        return one_of(_("Watch which table?"), tables, _players_at, partial(_watch, offer))
    _watch(offer, offer.numbered(tables, _players_at))
    return None


def _watch(offer: RoomOffer, table: OpenTable) -> None:
    offer.session.room.watch(table.game_id)


def _finish(offer: RoomOffer) -> Sequel:
    if offer.typed is not None:
        _play_on(offer, _typed_duel(offer))
        return None
    if len(duels := own_duels(offer.scene)) == 1:
        return _ask_about(offer, duels[0])
    return one_of(_("Which unfinished game?"), duels, _game_with, partial(_ask_about, offer))


def _typed_duel(offer: RoomOffer) -> UnfinishedDuel:
    return offer.numbered(own_duels(offer.scene), _game_with)


def _game_with(duel: UnfinishedDuel) -> str:
    return _("{game} with {name}", game=title_of(duel.game), name=opponent(duel))


def _ask_about(offer: RoomOffer, duel: UnfinishedDuel) -> Question:
    answers = [
        AnswerOption("finish", _("Play on"), partial(_play_on, offer, duel)),
        AnswerOption("no", _("Not now")),
    ]
    if duel.you not in duel.calling_off:
        label = _("Offer to call it off, with no result")
        if duel.calling_off:
            label = _("Agree to call it off, with no result")
        answers.append(AnswerOption("calloff", label, partial(_call_off, offer, duel)))
    return Question(_("Your game with {name}", name=opponent(duel)), duel_in_words(duel), answers)


def _play_on(offer: RoomOffer, duel: UnfinishedDuel) -> None:
    offer.session.room.play_on(duel.game_id)


def _call_off(offer: RoomOffer, duel: UnfinishedDuel) -> None:
    offer.session.room.call_off(duel.game_id)
