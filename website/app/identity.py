"""Saving and loading the player's identity, which a browser may forget."""

from functools import partial
from pathlib import Path

from netcore.errors import Problem
from netcore.ports.store import Store
from netcore.storage import identity
from netcore.storage.names import IDENTITY_FILE
from tui.language import _
from tui.present.data import Line, Tone
from tui.present.keys import back_keys
from tui.present.presenter import ActionList, Close, Inform, Presenter, Sequel
from tui.present.question import AnswerOption, Question
from website.app.listing import ListShown
from website.app.page import FILE, SaveFile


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
        return ListShown(title=_("Your identity"), lines=tuple(lines))

    def _download(self) -> SaveFile:
        identity.load_identity(self._store)  # which makes one, if there is none yet
        with self._store.open(IDENTITY_FILE) as file:
            return SaveFile(IDENTITY_FILE, file.read())

    def _load(self, actions: ActionList) -> Sequel:
        with Path(actions.values[FILE]).open("rb") as file:
            seed = identity.seed_in(file.read(identity.MAX_FILE_BYTES))
        if not seed:
            raise Problem(
                _("That file holds no identity; choose the {file} you saved.", file=IDENTITY_FILE)
            )
        if (own := identity.own_fingerprint(self._store)) in (None, identity.fingerprint_of(seed)):
            return self._replace(seed)
        text = _(
            "This browser has another, with the fingerprint {key}. The rooms that know you by "
            "that one will not open without it, so it is saved to a file first.",
            key=own or "",
        )
        replace = AnswerOption("yes", _("Replace it"), partial(self._save_and_replace, seed))
        return Question(_("Replace your identity?"), text, [AnswerOption("no", _("No")), replace])

    def _replace(self, seed: bytes) -> Inform:
        identity.replace_identity(self._store, seed)
        return Inform(_("Your identity is loaded."))

    def _save_and_replace(self, seed: bytes) -> SaveFile:
        old = self._download()
        self._replace(seed)
        return SaveFile(f"earlier-{old.name}", old.content)
