"""The next game: being ready for it, choosing it, adding bots, and starting or stopping it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from netcore.bots.levels import LEVELS
from netcore.catalog import GAMES
from netcore.client.scenes import Format, RoomScene, SeriesKind, news
from netcore.errors import Problem
from netcore.games.base import Game
from netcore.table.terms import MAX_SECONDS, MIN_WINDOW, Terms
from tui.language import _, ngettext, pgettext, sentences
from tui.present.data import Line, Placement
from tui.present.people import some_of
from tui.present.presenter import Sequel
from tui.present.question import AnswerOption, Question
from tui.present.room.offer import RoomOffer, in_sight, unless
from tui.present.series import waiting_for_readiness
from tui.present.setup import NextGameForm
from tui.present.text import TextPresenter, TextShown
from tui.present.titles import level_word, title_of

_TIMES = {"clock": 0.0, "window": MIN_WINDOW}  # that `game` can set, with the least of each


def offer_urgent(offer: RoomOffer) -> None:
    """Offer the actions that come first in the bar, on the rare occasions when they are there."""
    scene, is_guest = offer.scene, offer.owner.guest
    can_stop = scene.countdown and scene.countdown.can_stop
    offer.for_members(
        "stop",
        _("stop the start"),
        lambda: offer.session.room.stop_start(),
        *["escape", "space"] * bool(can_stop),
        refusal=unless(can_stop, _("No game of yours is about to start.")),
    )
    offer.for_members(
        "host",
        _("be the host"),
        lambda: offer.session.room.take_over(),
        *[pgettext("key on room: be the host", "h")] * (scene.host is None and not is_guest),
        refusal=unless(not is_guest, _("Only someone who runs monsterboo themselves can host.")),
        placement=in_sight(scene.can_take_over),
    )


def offer_start_and_ready(offer: RoomOffer) -> None:
    scene, key = offer.scene, pgettext("key on room: ready", "r")
    offer.for_the_host(
        "start",
        pgettext("the next game", "start"),
        lambda: offer.session.room.start(),
        pgettext("key on room: start", "s"),
        refusal=against_starting(scene),
        about=_("Start the game, with those who are ready."),
    )
    # Both can always be done, since a script's next line may come before the next scene.
    for id, label, ready in (("ready", _("ready"), True), ("unready", _("sit out"), False)):
        is_next = ready != scene.is_ready and not scene.countdown
        offer.for_members(
            id,
            label,
            partial(_set_ready, offer, ready),
            *[key] * is_next,
            placement=in_sight(is_next and scene.can_be_ready),
            about=_("Say that you are ready for the next game, or that you sit it out."),
            lasting=not ready,
        )


def offer_setting_up(offer: RoomOffer) -> None:
    placement = in_sight(offer.scene.can_lead and not offer.scene.countdown, Placement.MORE)
    offer.for_the_host(
        "game",
        _("choose game"),
        partial(_choose_game, offer),
        pgettext("key on room: choose the game", "e"),
        placement=placement,
        about=_("Choose the next game, or a series of games."),
    )
    offer.for_the_host(
        "bot",
        _("add bot"),
        partial(_add_bot, offer),
        pgettext("key on room: add a bot", "b"),
        placement=placement,
        about=_("Add a bot: a player that the computer plays."),
    )
    offer.for_the_host("series", "", partial(_set_series, offer), placement=Placement.BODY)


def not_ready(scene: RoomScene) -> list[str]:
    """Return the other people who could be ready, and are not."""
    others = (player for at, player in enumerate(scene.players) if at != scene.you)
    return [player.name for player in others if not (player.ready or player.blocked)]


def against_starting(scene: RoomScene) -> str | None:
    """Say why the host cannot start just now, or return None if they can."""
    match scene.objection:
        case news.Objection(news.Obstacle.STARTING):
            return _("A game is starting.")
        case _ if not scene.can_lead:
            return _("The games of the series start by themselves.")
        case None:
            return None
        case news.Objection(news.Obstacle.APART, names):
            return ngettext(
                "{names} cannot reach the others. Play too, or have everyone go online.",
                "{names} cannot reach the others. Play too, or have everyone go online.",
                len(names),
                names=some_of(names),
            )
    if unready := not_ready(scene):
        return waiting_for_readiness(unready)
    if not scene.is_ready:
        return _("You are sitting out. Say that you are ready first.")
    return _("There are too few players. Wait for a friend, or add a bot.")


def on_too_few_seats(scene: RoomScene) -> str:
    return ngettext(
        "{count} of you would sit out the whole series.",
        "{count} of you would sit out the whole series.",
        scene.would_sit_out,
    )


def _set_ready(offer: RoomOffer, ready: bool) -> None:
    offer.session.room.set_ready(ready)


def _add_bot(offer: RoomOffer) -> Sequel:
    def add(level: str) -> None:
        offer.session.room.add_bot(level)

    usual = offer.settings().level
    if offer.typed is None:
        levels = sorted(LEVELS, key=lambda level: level != usual)
        answers = (AnswerOption(each, level_word(each), partial(add, each)) for each in levels)
        return Question(_("Add a bot"), _("How well should it play?"), answers)
    words = {word.casefold(): level for level in LEVELS for word in (level, level_word(level))}
    if not (level := words.get(offer.typed.casefold() or usual)):
        easy, normal, hard = map(level_word, LEVELS)
        raise Problem(
            _("A bot is {easy}, {normal} or {hard}.", easy=easy, normal=normal, hard=hard)
        )
    add(level)
    return None


def _choose_game(offer: RoomOffer) -> Sequel:
    scene = offer.scene

    def form(rules: type[Game]) -> NextGameForm:
        return NextGameForm(rules, scene.terms, scene.format, partial(_set_game, offer, rules))

    if offer.typed is None:
        games = sorted(GAMES.values(), key=lambda rules: rules.key != scene.terms.game)
        answers = (AnswerOption(g.key, title_of(g.key), partial(form, g)) for g in games)
        return Question(_("The next game"), "", answers)
    if not offer.typed:
        lines = tuple(map(Line, _how_to_type_a_game(offer)))
        return TextPresenter(TextShown(title=_("The next game"), lines=lines))
    terms = scene.terms
    for word in offer.typed.casefold().split():
        terms = _changed(offer, terms, word)
    offer.session.room.set_game(terms, scene.format)
    return None


def _set_game(offer: RoomOffer, rules: type[Game], terms: Terms, format_: Format | None) -> Sequel:
    def play(chosen: Format | None) -> None:
        offer.session.room.set_game(terms, chosen)

    planned = replace(offer.scene, rules=rules, format=format_)
    if not planned.would_sit_out:
        play(format_)
        return None
    answers = (
        AnswerOption("all", _("Round robin"), partial(play, Format(SeriesKind.ROUND_ROBIN))),
        AnswerOption("chosen", _("As I chose"), partial(play, format_)),
    )
    text = sentences(on_too_few_seats(planned), _("In a round robin, everyone plays."))
    return Question(_("A round robin instead?"), text, answers)


def _set_series(offer: RoomOffer) -> None:
    """Make the next game the series that was typed, or with nothing typed, a single game."""
    format_ = None if offer.typed is None else Format.parse(offer.typed)
    offer.session.room.set_game(offer.scene.terms, format_)


def _how_to_type_a_game(offer: RoomOffer) -> Iterator[str]:
    for key, rules in GAMES.items():
        options = (f"{name}={'|'.join(option.values)}" for name, option in rules.options.items())
        press = offer.press("game", " ".join((key, *options)))
        yield _("{press} for {game}.", press=press, game=title_of(key))
    yield _("Add clock=SECONDS or window=SECONDS if you like.")
    yield _(
        "{press} for a series. The others are round-robin and winner-stays:5.",
        press=offer.press("series", Format(SeriesKind.FIRST_TO, 3)),
    )


def _changed(offer: RoomOffer, terms: Terms, word: str) -> Terms:
    """Return the terms as changed by one word of the `game` command."""
    name, equals, value = word.partition("=")
    if not equals:
        if word not in GAMES:
            problem = _(
                "The games are {games}. {press} for their options.",
                games=tuple(GAMES),
                press=offer.press("game"),
            )
            raise Problem(problem)
        return terms if word == terms.game else replace(terms, game=word, options={})
    if name not in _TIMES:
        return replace(terms, options={**terms.options, name: value})
    if not (value.replace(".", "", 1).isdecimal() and _TIMES[name] <= float(value) <= MAX_SECONDS):
        raise Problem(_("{option} takes a number of seconds, as in {option}=30.", option=name))
    if name == "window":
        return replace(terms, window=float(value))
    return replace(terms, turn_clock=float(value))
