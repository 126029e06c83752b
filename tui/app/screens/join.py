"""Finding a table to join, by its invite or among those on this network."""

from collections.abc import Iterable
from contextlib import aclosing
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from netcore.address import Address
from netcore.catalog import title
from netcore.errors import Problem
from netcore.games.wording import counted
from netcore.link.invite import ONLINE_WORDS, Invite, OnlineInvite, is_online_invite, read_invite
from netcore.text import NAME
from tui import spelling
from tui.app.screens.dialogs import Form
from tui.app.screens.page import Page, key
from tui.app.widgets.form import FormRow, Selector
from tui.app.widgets.invite_input import InviteInput
from tui.app.widgets.picker import Picker
from tui.drawing.canvas import KeyHint
from tui.present.waiting import online_notice

if TYPE_CHECKING:
    from netcore.platform.discovery import Listing


class JoinScreen(Page[tuple[Invite, str, bool] | None]):
    """Asks for an invite, and gives it with the text as typed and whether it is only to watch."""

    heading = "Join a table"
    AUTO_FOCUS = "#invite-line"
    BINDINGS: ClassVar = [
        key("tab,down", "app.focus_next", "next", "Tab"),
        key("up", "app.focus_previous"),
        key("enter", "join"),
        key("escape", "dismiss", "back", "Esc"),
    ]

    def __init__(self, listen: Address | None, invite: str, watch: bool) -> None:
        super().__init__()
        self._listen = listen
        self._invite = InviteInput("invite-line", invite, "seven words, or four words@address")
        self._watch = Selector("watch", {False: "play", True: "watch"}, watch)
        self._listings: tuple[Listing, ...] = ()

    def body(self) -> Iterable[Widget]:
        with Vertical(classes="sheet"):
            yield Static("Type or paste the host's invite, and press Enter. Space finishes a word.")
            yield FormRow("Invite", self._invite)
            yield FormRow("I want to", self._watch)
            yield Static(id="note")
            with Vertical(id="nearby") as nearby:
                nearby.border_title = "Tables on this network"
                yield Static(id="looking")
                yield Picker(disabled=True)

    def key_hints(self) -> list[KeyHint]:
        return [KeyHint("Enter", "join", "enter"), *super().key_hints()]

    @work
    async def on_mount(self) -> None:
        looking, tables = self.query_one("#looking", Static), self.query_one(OptionList)
        if self._listen and self._listen.is_loopback:
            looking.update("Not looking: you listen on this machine only.")
            return
        from netcore.platform.discovery import browse
        from netcore.platform.interfaces import with_permission_advice

        looking.update(with_permission_advice("Looking. None so far."))
        try:
            async with aclosing(browse(self._listen)) as found:
                async for listings in found:
                    chosen = self._listings[tables.highlighted or 0] if self._listings else None
                    self._listings = listings
                    tables.set_options(map(_entry, listings))
                    tables.disabled = looking.display = not listings
                    tables.highlighted = listings.index(chosen) if chosen in listings else 0
        except Problem as problem:
            looking.display = True
            looking.update(Content(str(problem)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        form = WordsForm(self._listings[event.option_index])
        self.ask(form, lambda invite: self.dismiss((invite, str(invite), self._watch.value)))

    def on_input_changed(self, _: Input.Changed) -> None:
        if objection := self._invite.objection:
            self._complain(objection)
        else:
            self.query_one("#note", Static).update(Content(self._progress(self._invite.value)))

    def _progress(self, text: str) -> str:
        """Return the note to show under an invite that has no mistake so far."""
        match spelling.invite_in(spelling.completed(text)):
            case OnlineInvite(relay=relay):
                try:
                    return online_notice(self.app.settings.relays(relay))
                except Problem as problem:
                    return str(problem)
        words = len(list(spelling.typed_words(text)))
        is_counting = 0 < words <= ONLINE_WORDS and "@" not in text
        return f"Word {words} of {ONLINE_WORDS}." if is_counting else ""

    def _complain(self, text: str) -> None:
        self.query_one("#note", Static).update(Content.styled(text, "bold $error"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._join(event.value)

    def action_join(self) -> None:
        self._join(self._invite.value)

    def _join(self, text: str) -> None:
        try:
            self.dismiss((read_invite(text), text, self._watch.value))
        except Problem as problem:
            self._complain(str(problem))


def _entry(listing: "Listing") -> Content:
    return Content.assemble(
        (f" {NAME.clean(listing.host)}", "bold"),
        f"  {title(listing.game)}, {counted(listing.free, 'seat')} free  {listing.address}",
    )


class WordsForm(Form[Invite]):
    """Asks for the secret words of a table that was found on this network."""

    submit_label = "Join"

    def __init__(self, listing: "Listing") -> None:
        super().__init__("Secret words", f"Ask {NAME.clean(listing.host)} for the invite's words.")
        self._address = listing.address

    def rows(self) -> Iterable[Widget]:
        yield FormRow("Words", InviteInput("words", "", "misty fang lantern moth"))

    def submitted(self) -> Invite:
        invite = self.typed("words")
        if not is_online_invite(words := invite.partition("@")[0]):
            invite = f"{words}@{self._address}"
        return read_invite(invite)
