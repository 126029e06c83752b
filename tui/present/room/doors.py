"""Opening and shutting the doors from a room, and what a friend needs to come in by SSH."""

from collections.abc import Iterator
from functools import partial

from netcore.address import Address
from netcore.client.scenes import DoorKind
from netcore.errors import Problem
from tui.language import _, pgettext, say
from tui.present.data import Line, Placement, Tone
from tui.present.door_words import DOOR_WORDS, NO_INVITE_YET
from tui.present.presenter import ActionList, Copy, Sequel
from tui.present.question import Question, confirmation
from tui.present.room.offer import RoomOffer, in_sight, unless
from tui.present.room.phones import PhonesPresenter
from tui.present.session import DoorControls, OpenSshDoor, SessionOwner
from tui.present.text import TextPresenter, TextShown


def ssh_lines(door: OpenSshDoor | None) -> Iterator[Line]:
    if door and (password := door.password):
        lead = _("Friends with only ssh run this, and give the password {words}:", words=password)
        yield from (Line(lead), Line(door.command, Tone.NOTABLE))
        yield Line(_("The host key is {fingerprint}", fingerprint=door.fingerprint), Tone.QUIET)


class SshPage(TextPresenter):
    """Presents what a friend needs to come in by SSH."""

    def __init__(self, door: OpenSshDoor) -> None:
        language = _("A friend picks a language with their user name, as in Robin+de or Robin+en.")
        lines = (*ssh_lines(door), Line(language, Tone.QUIET))
        super().__init__(TextShown(title=_("Joining by SSH"), lines=lines))
        self._command = door.command

    def build(self, actions: ActionList) -> TextShown:
        key = pgettext("key on ssh: copy the command", "c")
        actions.add("copy", _("copy the command"), partial(Copy, self._command), key)
        return super().build(actions)


def offer_web_door(offer: RoomOffer) -> None:
    if not (owner := offer.owner).can_open_doors:
        return

    async def open_door() -> PhonesPresenter:
        await _open(owner.web, offer)
        return PhonesPresenter(owner)

    def show() -> Sequel:
        owner.shows_phones_first = False
        return open_door()

    offer.for_the_host(
        "web",
        _("add phones"),
        show,
        pgettext("key on room: add phones", "a"),
        placement=in_sight(not offer.scene.countdown, Placement.MORE),
        about=_("Show a code that friends scan, to play on their phones."),
    )


def offer_ssh_door(offer: RoomOffer) -> None:
    if not offer.owner.can_open_doors:
        return
    ssh = offer.owner.ssh

    async def open_door() -> SshPage:
        await _open(ssh, offer)
        if not (ssh.door and ssh.door.password):
            raise Problem(say(NO_INVITE_YET))
        return SshPage(ssh.door)

    offer.for_the_host(
        "ssh",
        _("How to join by SSH") if ssh.door else _("Open the SSH door"),
        open_door,
        pgettext("key on room: the SSH door", "o"),
        placement=Placement.MORE,
        about=_("Let friends join with only ssh, and see how they do it."),
    )


def offer_shutting(offer: RoomOffer) -> None:
    """Offer to shut each door. Its owner may no longer be the host."""
    for kind, words in DOOR_WORDS.items() if offer.owner.can_open_doors else ():
        offer.for_members(
            f"{kind}:off",
            say(words.to_shut),
            partial(ask_to_shut_door, offer.owner, kind),
            refusal=unless(_controls(offer.owner, kind).is_wanted, say(words.shut_already)),
            placement=Placement.MORE,
        )


def ask_to_shut_door(owner: SessionOwner, kind: DoorKind) -> Question:
    text = _("Its guests have to go. It stays shut, on later evenings too, until you open it.")
    return confirmation(say(DOOR_WORDS[kind].ask_to_shut), text, _controls(owner, kind).shut)


def _controls(owner: SessionOwner, kind: DoorKind) -> DoorControls[object]:
    return owner.ssh if kind is DoorKind.SSH else owner.web


async def _open(controls: DoorControls[object], offer: RoomOffer) -> None:
    """Open a door, on the port that was typed, if one was."""
    if not (controls.door or offer.session.invitation.invites):  # new words take a moment
        raise Problem(say(NO_INVITE_YET))
    await controls.open(Address.parse(f"localhost:{offer.typed}").port if offer.typed else None)
