"""Saving and loading the player's identity, which a browser may forget."""

from functools import partial
from pathlib import Path

from netcore.errors import Problem
from netcore.ports.store import Store
from netcore.storage import identity
from netcore.storage.names import IDENTITY_FILE
from tui.language import _
from tui.present.data import Line, Placement, Tone
from tui.present.keys import back_keys
from tui.present.presenter import ActionList, Close, Inform, Presenter, Sequel
from tui.present.question import AnswerOption, Question
from website.app.listing import ListRow, ListShown
from website.app.page import FILE, SaveFile

EARLIER = "earlier-identities"  # the folder of those that were replaced, by fingerprint


class IdentityPresenter(Presenter[ListShown]):
    """Presents the player's key. Its file is the same as a terminal's."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def build(self, actions: ActionList) -> ListShown:
        actions.add("save", _("Save it to a file"), self._download)
        actions.add(f"{FILE}:identity", _("Load a saved one"), lambda: self._load(actions))
        actions.add("back", _("back"), Close, *back_keys())
        lines = [
            Line(_("Your friends and your rooms know you by a secret key in this browser.")),
            Line(
                _(
                    "A browser may forget it: Safari does after a week without a visit. Save it "
                    "to a file, and you can load it again, here or on another device."
                )
            ),
            Line(_("Whoever has that file can pass for you. Send it to nobody."), Tone.NOTABLE),
        ]
        if own := identity.own_fingerprint(self._store):
            lines.append(Line(_("Its fingerprint is {key}", key=own), Tone.QUIET))
        rows = []
        for key in sorted(self._store.names_in(EARLIER)):
            id, label = f"earlier:{key}", _("Go back to an earlier one")
            go_back = partial(self._go_back_to, key)
            actions.add(id, label, go_back, placement=Placement.BODY, about=key)
            rows.append(ListRow(id))
        return ListShown(title=_("Your identity"), lines=tuple(lines), rows=tuple(rows))

    def _download(self) -> SaveFile:
        identity.load_identity(self._store)  # which makes one, if there is none yet
        return SaveFile(IDENTITY_FILE, self._read(IDENTITY_FILE), may_hold_signatures=False)

    def _load(self, actions: ActionList) -> Sequel:
        with Path(actions.values[FILE]).open("rb") as file:
            return self._ask_to_take(file.read(identity.MAX_FILE_BYTES))

    def _go_back_to(self, fingerprint: str) -> Sequel:
        return self._ask_to_take(self._read(f"{EARLIER}/{fingerprint}"))

    def _ask_to_take(self, content: bytes) -> Sequel:
        if not (seed := identity.seed_in(content)):
            raise Problem(
                _("That file holds no identity; choose the {file} you saved.", file=IDENTITY_FILE)
            )
        if (own := identity.own_fingerprint(self._store)) in (None, identity.fingerprint_of(seed)):
            return self._take(seed)
        text = _(
            "This browser has another, with the fingerprint {key}. The rooms that know you by "
            "that one will not open without it. It stays listed here, so you can go back to it.",
            key=own or "",
        )
        replace = AnswerOption("yes", _("Replace it"), partial(self._take, seed))
        return Question(_("Replace your identity?"), text, [AnswerOption("no", _("No")), replace])

    def _take(self, seed: bytes) -> Inform:
        if own := identity.own_fingerprint(self._store):
            self._store.save(f"{EARLIER}/{own}", self._read(IDENTITY_FILE))
        self._store.delete(f"{EARLIER}/{identity.replace_identity(self._store, seed)}")
        return Inform(_("Your identity is loaded."))

    def _read(self, name: str) -> bytes:
        with self._store.open(name) as file:
            return file.read()
