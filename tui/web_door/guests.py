"""The web door's guests: how many newcomers it takes, and what their processes are told."""

import time
from collections import Counter
from dataclasses import dataclass
from typing import Self

from netcore.avatars import Avatar
from netcore.client.scenes import RoomScene, Scene, TableScene
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.rate import Bucket, Rate
from netcore.tasks import on_failure
from tui.guests.config import GuestConfig, WebGuestConfig
from tui.guests.door_guests import DoorGuests
from tui.guests.guest import Guest
from tui.guests.guest_list import ListFile
from tui.guests.guests import FULL, MADE_ROOM, Guests
from tui.guests.temp_folder import LeasedFolder

NEWCOMERS = Rate(per_second=0.5, burst=16)  # each costs the host a process


@dataclass(eq=False)
class WebGuest(Guest):
    """A guest at the web door, whose key is the id of their token."""

    address: str = ""  # from which they first came tonight

    def pass_to(self, claimant: Self) -> None:
        super().pass_to(claimant)
        self.address = claimant.address


class WebGuests(DoorGuests[WebGuest]):
    """The web door's guests, who have a process before they have given a name."""

    def __init__(self, shared: Guests, file: ListFile, folder: LeasedFolder) -> None:
        super().__init__(shared, file, folder)
        self._newcomers = Bucket(NEWCOMERS)
        self._host_name = ""
        self._avatars: list[Avatar] = []
        self.note_room(shared.session.scene)

    def note_room(self, scene: Scene) -> None:
        """Keep what a newcomer is shown before they are in the room."""
        if isinstance(scene, RoomScene | TableScene):
            self._avatars = [player.avatar for player in scene.players]
            you = scene.you if isinstance(scene, RoomScene) else scene.view.seat
            if you is not None:
                self._host_name = scene.players[you].name

    def config_for(self, guest: WebGuest, config: GuestConfig) -> WebGuestConfig:
        taken = [list(avatar) for avatar in self._avatars]
        return WebGuestConfig(
            **vars(config), home=str(guest.home.path), host_name=self._host_name, taken=taken
        )

    def _make_room(self, guest: WebGuest) -> None:
        if guest.has_been_in:
            return self._make_room_among_nameless(guest)
        if not self._newcomers.take(time.monotonic()):
            raise Problem(phrase("Too many people have come at once. Try again in a minute."))
        with on_failure(self._newcomers.refund):
            return self._make_room_among_nameless(guest)

    def _make_room_among_nameless(self, guest: WebGuest) -> None:
        """Keep a flood of people who give no name from shutting others out, or pushing them out.

        They give way to a member who comes back, and to a newcomer from a quieter address.
        """
        nameless = [each for each in self.known if each.is_running and not each.has_been_in]
        if self.shared.is_full and nameless and all(each.is_connected for each in nameless):
            from_address = Counter(each.address for each in nameless)
            oldest = max(nameless, key=lambda each: from_address[each.address])
            is_quieter = from_address[guest.address] + 1 < from_address[oldest.address]
            if oldest.process and (guest.has_been_in or is_quieter):
                oldest.process.stop(MADE_ROOM)
            elif from_address[guest.address]:
                raise Problem(FULL)
        self.shared.make_room()
