"""A series that is under way: what a member can do in it, and what it asks of them."""

from functools import partial

from netcore.client.scenes import Awaited, Role, SeriesChange, SeriesScore
from tui.language import _, ngettext, pgettext, sentences
from tui.present.data import Placement
from tui.present.people import some_of
from tui.present.presenter import Inform
from tui.present.question import AnswerOption, Question, confirmation
from tui.present.room.offer import RoomOffer, in_sight, unless
from tui.present.series import waits_in_words


def offer_votes(offer: RoomOffer) -> None:
    series = offer.scene.series if offer.scene.plays_series else None
    change = series.change if series else None
    offer.for_members(
        "agree",
        _("agree"),
        partial(_agree, offer),
        pgettext("key on room: yes, agree", "y"),
        refusal=unless(change, _("There is nothing to agree to just now.")),
        placement=in_sight(not (change and change.agreed)),
        about=_("In a series: agree that a late friend joins it, or that it ends early."),
        lasting=False,
    )
    offer.for_members(
        "forfeit",
        _("forfeit"),
        partial(_ask_to_forfeit, offer),
        pgettext("key on room: forfeit", "f"),
        refusal=unless(series and series.can_forfeit, _("No game can be forfeited just now.")),
        about=_("In a series: count a game as lost by someone who does not come."),
    )


def offer_ways_out(offer: RoomOffer) -> None:
    scene, more = offer.scene, Placement.MORE
    refusal = unless(scene.plays_series, _("You are not playing a series just now."))
    for id, label, effect in (
        ("series:aside", _("Put the series aside"), _ask_to_put_aside),
        ("series:end", _("End the series early, if all agree"), _end),
        ("series:withdraw", _("Withdraw from the series"), _ask_to_withdraw),
    ):
        offer.for_members(id, label, partial(effect, offer), refusal=refusal, placement=more)
    is_aside = scene.has_series_aside and not scene.plays_series
    offer.for_members(
        "series:again",
        _("Take the series up again"),
        lambda: offer.session.room.take_series_up(),
        refusal=unless(is_aside, _("You have no series to take up again.")),
        placement=more,
    )


def _agree(offer: RoomOffer) -> None:
    series = offer.as_given.series
    if series and series.change and series.change.friend:
        offer.session.room.let_friend_in(series.change.friend)
    else:
        _end(offer)


def _end(offer: RoomOffer) -> None:
    offer.session.room.end_series()


def _ask_to_forfeit(offer: RoomOffer) -> Question:
    assert offer.scene.series and offer.as_given.series
    names = offer.as_given.series.forfeiting
    text = _(
        "Each game that now waits for {names} is lost for them, if most of you agree. "
        "Whoever comes back plays the games that are left.",
        names=some_of(offer.scene.series.forfeiting),
    )
    answers = (
        AnswerOption("no", _("No, wait on")),
        AnswerOption("yes", _("Yes, forfeit"), lambda: offer.session.room.agree_to_forfeits(names)),
    )
    return Question(_("Count it as forfeited?"), text, answers)


def _ask_to_put_aside(offer: RoomOffer) -> Question:
    def put_aside() -> Inform:
        offer.session.room.put_series_aside()
        return Inform(_("{press} to go back to it.", press=offer.press("series:again")))

    text = _(
        "You can then play other games, and take it up again later. Meanwhile the others "
        "can count your games as lost, if they are more than half."
    )
    return confirmation(_("Put the series aside?"), text, put_aside)


def _ask_to_withdraw(offer: RoomOffer) -> Question:
    text = _("You lose all the games that you have left in it.")
    return confirmation(_("Withdraw from the series?"), text, lambda: offer.session.room.withdraw())


def series_step(offer: RoomOffer, series: SeriesScore) -> str:
    """Say what the series waits for, and what the player can do."""
    is_ready, ready, change = offer.scene.is_ready, offer.press("ready"), series.change
    own = next((row.name for row in series.rows if row.entrant == series.you), None)
    match series.role:
        case Role.LISTED:
            return _("This series has a place for you. {press} to play in it.", press=ready)
        case Role.LATE:
            return _("A series is on, and has a free seat. {press} to ask for it.", press=ready)
        case Role.ASKING if change:
            return ngettext(
                "You have a seat in the next game once {names} agrees.",
                "You have a seat in the next game once {names} agree.",
                len(change.yet_to_agree),
                names=some_of(change.yet_to_agree),
            )
        case Role.OUTSIDE | Role.ASKING:
            return _("The series has no seat for you.")
    if change and not is_ready:
        return _on_a_change(offer, change)
    if any(wait.awaited is Awaited.TO_PLAY_ON and own in wait.names for wait in series.waits):
        press = offer.press("finish")
        return _("The series waits for you to finish a game. {press} to play on.", press=press)
    if not is_ready:
        return _("The series waits for you. {press} to play on.", press=ready)
    if series.can_forfeit:
        return _(
            "You have waited long enough for {names}. "
            "{press} to count their game as forfeited, or wait on.",
            names=some_of(series.forfeiting),
            press=offer.press("forfeit"),
        )
    if series.waits:
        return sentences(waits_in_words(series.waits), _remedy(offer, series))
    if series.upcoming:
        return _("Next up: {names}.", names=some_of(series.upcoming))
    return _("The series goes on.")


def _remedy(offer: RoomOffer, series: SeriesScore) -> str | None:
    is_aside = any(wait.awaited is Awaited.TO_TAKE_IT_UP for wait in series.waits)
    if not (series.is_long_wait or is_aside):
        return None
    if series.forfeiting:
        return _("Their game is forfeited once most of the others agree.")
    if series.has_majority:
        return _("If that takes too long, you can count their game as forfeited.")
    press = offer.press("series:aside")
    return _("Too few are here for a forfeit. {press} to play something else.", press=press)


def _on_a_change(offer: RoomOffer, change: SeriesChange) -> str:
    ready, friend, names = offer.press("ready"), change.friend, some_of(change.yet_to_agree)
    if not change.agreed:
        question = _("Do you want to end the series early?")
        if friend:
            question = _("May {name} join the series, with the wins so far?", name=friend)
        ways = _("{agree} for yes. {ready} for no.", agree=offer.press("agree"), ready=ready)
        return sentences(question, ways)
    waiting = _("Waiting for {names} to agree that the series ends early.", names=names)
    if friend:
        waiting = _("Waiting for {names} to agree that {name} joins.", names=names, name=friend)
    return sentences(waiting if names else None, _("{press} to play on as you are.", press=ready))
