"""The presenter of a room between games."""

from collections.abc import Callable, Iterator
from functools import partial

from netcore.client.scenes import Reach, Role, RoomScene, ends_a_series
from netcore.storage.settings import Settings
from netcore.text import TITLE
from tui.language import _, ngettext, pgettext, say, sentences
from tui.present.data import Line, Placement, Tone
from tui.present.game_pages import help_page
from tui.present.keys import HELP_KEYS, has_keyboard, leave_key
from tui.present.leaving import COMING_BACK, LeaveSession, on_leaving, on_the_absent
from tui.present.names import RenameForm
from tui.present.online import reach_tag
from tui.present.presenter import ActionList, How, Sequel
from tui.present.question import AnswerOption, Question
from tui.present.reader import apart_from_the_reader
from tui.present.room import doors, in_a_series, narration, next_game
from tui.present.room.chat import RoomChat
from tui.present.room.invites import InviteChoice, offer_link
from tui.present.room.members import list_members
from tui.present.room.membership import offer_membership
from tui.present.room.next_step import next_step, plan_lines
from tui.present.room.offer import RoomOffer, unless
from tui.present.room.pages import ChampionPresenter, ScorePresenter, details_page
from tui.present.room.shown import RoomHeadings, RoomShown
from tui.present.room.tables import list_tables, offer_tables
from tui.present.session import SessionOwner, SessionPresenter
from tui.present.titles import title_of

_REACH_TONES = {Reach.GOING: Tone.QUIET, Reach.ONLINE: Tone.GOOD, Reach.OFFLINE: Tone.BAD}


class RoomPresenter(SessionPresenter[RoomScene, RoomShown]):
    """Presents a room to a member, or to a spectator who waits for its next game.

    An action that needs a choice asks for it, unless it comes with the value "text", which is what
    was typed after its command.
    """

    def __init__(
        self, owner: SessionOwner, scene: RoomScene, how: How, settings: Callable[[], Settings]
    ) -> None:
        super().__init__(owner, scene, how)
        self._settings, self._step = settings, 0
        self._chat, self._invites = RoomChat(owner, settings), InviteChoice()
        self._chat.follow(scene)

    def show(self, scene: RoomScene) -> None:
        self._step += _asked_in(scene) != _asked_in(self.scene)
        super().show(scene)
        self._chat.follow(scene)

    def build(self, actions: ActionList) -> RoomShown:
        return self._build(self._offer(self.scene, actions))

    def narrate(self, since: RoomScene | None = None) -> list[str]:
        """Describe the room in sentences, or only what has changed since an earlier scene."""
        now = self._offered(self.scene)
        return list(narration.changes(self._offered(since), now) if since else narration.whole(now))

    def _offer(self, scene: RoomScene, actions: ActionList) -> RoomOffer:
        shown = apart_from_the_reader(scene)
        return RoomOffer(self.owner, shown, scene, self._settings, self.how, actions)

    def _offered(self, scene: RoomScene) -> RoomOffer:
        self._build(offer := self._offer(scene, ActionList()))
        return offer

    def _build(self, offer: RoomOffer) -> RoomShown:
        """Offer the actions in the order of the bar, which drops its last ones first."""
        scene = offer.scene
        next_game.offer_urgent(offer)
        in_a_series.offer_votes(offer)
        next_game.offer_start_and_ready(offer)
        offer_tables(offer)
        offer_link(offer)
        doors.offer_web_door(offer)
        refusal = unless(scene.you is not None, _("You are only watching, so you cannot chat."))
        self.offer_chat(offer.actions, refusal)
        next_game.offer_setting_up(offer)
        _offer_score(offer)
        in_a_series.offer_ways_out(offer)
        invite = self._invites.build(offer)
        doors.offer_ssh_door(offer)
        doors.offer_shutting(offer)
        offer_membership(offer)
        _offer_the_rest(offer)
        countdown = scene.countdown
        return RoomShown(
            title=scene.name or title_of(scene.terms.game),
            status=tuple(_status(offer)),
            step=str(self._step),
            headings=_headings(scene),
            banner=self.owner.banner or _on_watching(scene),
            invite=invite,
            members=tuple(list_members(offer)),
            free_seats=max(scene.capacity - len(scene.players), 0),
            tables=tuple(list_tables(offer)),
            chat=self._chat.lines or (Line(_("Nobody has said anything yet."), Tone.QUIET),),
            next_step=next_step(offer),
            plan=tuple(plan_lines(scene)),
            countdown=countdown.game_id if countdown and countdown.ends else "",
            unasked=_offer_champion(offer) or _phones_if_due(offer),
        )


def _asked_in(scene: RoomScene) -> object:
    """Return what a player would be consenting to, if they said that they were ready or agreed."""
    change = scene.series.change if scene.series else None
    return scene.terms, scene.format, change and (change.friend,)


def _status(offer: RoomOffer) -> Iterator[Line]:
    scene = offer.scene
    people = [player for player in scene.players if not player.bot]
    if scene.online:
        yield Line(reach_tag(scene.online.reach), _REACH_TONES[scene.online.reach])
    ready = sum(player.ready for player in people)
    yield Line(_("{ready} of {here} ready", ready=ready, here=len(people)))
    if scene.watchers:
        yield Line(ngettext("{count} watching", "{count} watching", scene.watchers))


def _headings(scene: RoomScene) -> RoomHeadings:
    scores = _("won/played in the series") if scene.in_series else _("won/played tonight")
    has_scores = scene.in_series or any(player.played for player in scene.players)
    # Translators: A seat's label has 11 letters at most.
    free = pgettext("seat", "free")
    return RoomHeadings(_("Who is here"), scores * has_scores, free, _("In play"), _("Chat"))


def _on_watching(scene: RoomScene) -> str:
    watching = _("You are watching {name}'s room.", name=scene.players[0].name)
    return "" if scene.is_member else watching


def _offer_score(offer: RoomOffer) -> None:
    offer.for_members(
        "score",
        _("score"),
        partial(ScorePresenter, offer.scene),
        pgettext("key on room: score", "p"),
        about=_("See who has won how many games."),
    )


def _offer_champion(offer: RoomOffer) -> str:
    """Offer the end of a series, if the player has yet to see it, and return that action's id."""
    owner, series = offer.owner, ends_a_series(offer.scene)
    if not series or series.role is Role.ASIDE or offer.scene.countdown:
        return ""
    if (end := (series.id, series.rows)) == owner.series_end_shown:
        return ""

    def show() -> ChampionPresenter:
        owner.series_end_shown = end
        return ChampionPresenter(offer.scene, series)

    label = _("The end of the series")
    return offer.actions.add("champion", label, show, placement=Placement.BODY, lasting=True).id


def _phones_if_due(offer: RoomOffer) -> str:
    """Return the id of the action that shows the code, if the program was started for that."""
    owner, scene = offer.owner, offer.scene
    is_due = owner.shows_phones_first and owner.web.door and scene.hosting and not scene.countdown
    return "web" if is_due else ""


def _offer_the_rest(offer: RoomOffer) -> None:
    add, more = partial(offer.actions.add, lasting=True), Placement.MORE
    offer.for_the_host("title", _("Rename the room"), partial(_rename, offer), placement=more)
    add("who", _("Details"), partial(details_page, offer), placement=more)
    if has_keyboard(offer.how) or not offer.owner.guest:  # a phone keeps no room
        forget = partial(_ask_to_forget, offer)
        offer.for_members("forget", _("Forget this room"), forget, placement=more)
    add("help", _("help"), partial(_help, offer), *HELP_KEYS)
    leave = partial(_ask_to_leave, offer)
    add("leave", _("leave"), leave, leave_key(), "escape", about=_("Leave for tonight."))


def _help(offer: RoomOffer) -> Sequel:
    about = [_("Choose a name in the list, with Enter or a tap, to see more about that person.")]
    if not has_keyboard(offer.how):  # where this page is opened as the rules
        about = []
    elif offer.owner.guest:  # who may have no keyboard
        about = [_("Choose a name in the list to see more about that person.")]
    about += filter(None, [offer.owner.banner])
    return help_page(offer.scene.rules.key, offer.actions.by_id.values(), map(Line, about))


def _rename(offer: RoomOffer) -> Sequel:
    def rename(name: str) -> None:
        offer.session.room.name_room(name)

    if offer.typed is not None:
        rename(offer.typed)
        return None
    return RenameForm(_("The room's name"), offer.scene.name or "", TITLE, rename)


def _ask_to_leave(offer: RoomOffer) -> Question:
    scene, owner = offer.scene, offer.owner
    text = sentences(
        on_leaving(scene, owner.has_door),
        on_the_absent(owner.session.lacking),
        say(COMING_BACK) if scene.is_saved and not owner.guest else None,
    )
    answers = (AnswerOption("no", _("Stay")), AnswerOption("yes", _("Leave"), LeaveSession))
    return Question(_("Leave for tonight?"), text, answers)


def _ask_to_forget(offer: RoomOffer) -> Question:
    text = sentences(
        _("You stop being a member, and lose its score. Your own games stay."),
        on_leaving(offer.scene, offer.owner.has_door),
    )
    forget = AnswerOption("yes", _("Yes, forget it"), partial(LeaveSession, for_good=True))
    return Question(_("Forget this room?"), text, (AnswerOption("no", _("No")), forget))
