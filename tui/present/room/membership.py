"""What a member can do about people: remove, block, rename, and hand the host's job on."""

from collections.abc import Callable, Sequence
from functools import partial

from netcore.client.scenes import Player, RemovalEffects
from netcore.errors import Problem
from netcore.text import NAME, name_key
from tui.language import _, ngettext, pgettext, sentences
from tui.present.data import Placement
from tui.present.names import RenameForm
from tui.present.people import cautions, player_details
from tui.present.presenter import Inform, Sequel
from tui.present.question import AnswerOption, Question, confirmation
from tui.present.room.offer import RoomOffer, one_of


def offer_membership(offer: RoomOffer) -> None:
    scene, more = offer.scene, Placement.MORE
    everyone = enumerate((*scene.players, *scene.absent))
    others = [player for at, player in everyone if at != scene.you]
    people = [player for player in others if not player.bot]
    blocked = [player for player in people if player.blocked]

    def choose(title: str, among: Sequence[Player], then: _ToDo) -> Callable[[], Sequel]:
        return partial(_choose, offer, title, among, then)

    offer.for_members(
        "remove",
        _("Send someone away"),
        choose(_("Send whom away?"), others if scene.hosting else people, _remove),
        *[pgettext("key on room: send someone away", "x"), "delete"] * scene.hosting,
        placement=more,
        about=_("Send a person or a bot away."),
    )
    free = [player for player in people if not player.blocked]
    block = choose(_("Block whom?"), free, _block)
    offer.for_members("block", _("Block someone"), block, placement=more)
    unblock = choose(_("Unblock whom?"), blocked, _unblock)
    placement = more if blocked else Placement.BODY
    offer.for_members("unblock", _("Unblock someone"), unblock, placement=placement)
    able = [player for player in people if _can_host(offer, player)]
    hand_on = choose(_("Who is to be the host?"), able, _hand_on)
    offer.for_the_host("host:other", _("Make someone else the host"), hand_on, placement=more)
    offer.for_members("name", _("Change your name"), partial(_rename, offer), placement=more)


def about_member(offer: RoomOffer, player: Player, is_you: bool) -> Question:
    """Tell everything about one person or bot, and offer what can be done about them."""
    scene, answers = offer.scene, [AnswerOption("back", _("Back"))]

    def add(id: str, label: str, then: _ToDo) -> None:
        answers.append(AnswerOption(id, label, partial(then, offer, player)))

    if is_you:
        answers.append(AnswerOption("name", _("Change your name"), partial(_rename, offer)))
    elif scene.is_member:
        if scene.hosting or not player.bot:
            add("remove", _("Send away"), _remove)
        if player.blocked:
            add("unblock", _("Unblock"), _unblock)
        elif not player.bot:
            add("block", _("Block"), _block)
        if scene.hosting and _can_host(offer, player):
            add("host", _("Make them the host"), _hand_on)
    text = "\n".join((*cautions([player]), ", ".join(player_details(player))))
    return Question(player.name, text, answers, player.avatar)


_ToDo = Callable[[RoomOffer, Player], Sequel]


def _choose(offer: RoomOffer, title: str, among: Sequence[Player], then: _ToDo) -> Sequel:
    if offer.typed is not None:
        return then(offer, _someone(offer, offer.typed))
    if not among:
        raise Problem(_("There is nobody else to choose yet."))
    return one_of(title, among, lambda player: player.name, partial(then, offer))


def _someone(offer: RoomOffer, whom: str) -> Player:
    scene = offer.scene
    for at, player in enumerate((*scene.players, *scene.absent)):
        if at != scene.you and name_key(whom) in (str(at + 1), name_key(player.name)):
            return player
    problem = _(
        "Give the name or the number of someone else. {press} for the list.",
        press=offer.press("who"),
    )
    raise Problem(problem)


def _can_host(offer: RoomOffer, player: Player) -> bool:
    return player in offer.scene.players and not (player.bot or player.kept_by)


def _hand_on(offer: RoomOffer, player: Player) -> None:
    offer.session.room.hand_on(player.handle)


def _rename(offer: RoomOffer) -> Sequel:
    def rename(name: str) -> None:
        offer.session.room.rename(name)

    if offer.typed is not None:
        rename(offer.typed)
        return None
    scene = offer.as_given
    return RenameForm(_("Your name"), scene.players[scene.you or 0].name, NAME, rename)


def _block(offer: RoomOffer, player: Player) -> Question:
    text = _("You will not hear them or play with them. It changes nothing for the others.")
    title = _("Block {name}?", name=player.name)
    return confirmation(title, text, partial(_block_now, offer, player))


def _block_now(offer: RoomOffer, player: Player) -> Inform:
    offer.session.room.block(player.handle, True)
    return Inform(_("{name} is blocked.", name=player.name))


def _unblock(offer: RoomOffer, player: Player) -> Inform:
    offer.session.room.block(player.handle, False)
    return Inform(_("{name} is unblocked.", name=player.name))


def _remove(offer: RoomOffer, player: Player) -> Sequel:
    """Send a bot away at once. For a person, first say who else would go."""

    def remove(keep_guests: bool = False) -> None:
        if offer.session.room.removal(player.handle) != removal:
            raise Problem(_("Someone has come or gone since you were asked. Choose it again."))
        offer.session.room.remove(player.handle, keep_guests=keep_guests)

    if player.bot:
        offer.session.room.remove(player.handle)
        return None
    name, removal = player.name, offer.session.room.removal(player.handle)
    answers = [AnswerOption("no", _("No"))]
    if removal.can_keep:
        answers.append(AnswerOption("keep", _("Yes, but keep the others"), partial(remove, True)))
        answers.append(AnswerOption("yes", _("Send them all away"), remove))
    elif removal.possible:
        answers.append(AnswerOption("yes", _("Yes"), remove))
    if not player.blocked and (removal.backers or not removal.possible):
        answers.append(AnswerOption("block", _("Block them"), partial(_block_now, offer, player)))
    if not removal.possible:
        title = _("You cannot remove {name}.", name=name)
        return Question(title, _on_who_can_remove(removal), answers)
    return Question(_("Send {name} away?", name=name), _on_removal(name, removal), answers)


def _on_who_can_remove(removal: RemovalEffects) -> str:
    who = _("Nobody can remove the person who made the room.")
    if removal.backers:
        who = _("That is up to {names}, or the person who made the room.", names=removal.backers)
    return sentences(who, _("You can block them, for yourself alone."))


def _on_removal(name: str, removal: RemovalEffects) -> str:
    if removal.backers:
        return ngettext(
            "You can take back your word for {name}, but they stay while {names} vouches for them.",
            "You can take back your word for {name}, but they stay while {names} vouch for them.",
            len(removal.backers),
            name=name,
            names=removal.backers,
        )
    falling = ngettext(
        "{names} came in through them, and would go too.",
        "{names} came in through them, and would go too.",
        len(removal.falling),
        names=removal.falling,
    )
    return sentences(_("The invite gets new words."), falling if removal.falling else None)
