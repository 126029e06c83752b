"""A form: a few things to choose or type, which are then sent together."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from netcore.errors import Problem
from tui.language import _
from tui.present.data import Placement, Presentation
from tui.present.presenter import ActionList, Presenter, Sequel

MAX_FIELD_CELLS = 300


@dataclass(frozen=True, slots=True)
class Field:
    """One row of a form. With no `choices`, it takes text."""

    id: str
    label: str
    value: str
    note: str = ""  # what it is for
    choices: tuple[tuple[str, str], ...] = ()  # each a value and its label
    placeholder: str = ""
    cells: int = MAX_FIELD_CELLS  # the most text that it takes
    more: bool = False  # few people need it, so it waits under "More"


@dataclass(frozen=True, slots=True, kw_only=True)
class FormShown(Presentation):
    """A form. Each action takes the fields' values, by id: "change", "more" and "submit"."""

    text: str
    fields: tuple[Field, ...]


class FormPresenter(Presenter[FormShown]):
    """Presents a form. Sending it closes it, and the sequel is for the screen that opened it."""

    def __init__(self, title: str, submit_label: str, text: str = "") -> None:
        self._title, self._submit_label, self._text = title, submit_label, text
        self.entered: dict[str, str] = {}  # by field, where the player has sent a value
        self._shows_more = False

    @abstractmethod
    def fields(self) -> Iterable[Field]:
        """Yield the rows with their first values. Which there are may depend on `entered`."""

    @abstractmethod
    def submitted(self, values: Mapping[str, str]) -> Sequel:
        """Act on every field's value, or raise Problem to say what must be put right."""

    def changed(self, id: str, value: str) -> None:
        """Act at once on a new choice, before the form is sent."""

    def build(self, actions: ActionList) -> FormShown:
        def change() -> None:
            self._take(actions.values)

        def show_more() -> None:
            change()
            self._shows_more = True

        def submit() -> Sequel:
            change()
            return self.submitted({field.id: field.value for field in self._filled()})

        fields = self._filled()
        shown = tuple(field for field in fields if self._shows_more or not field.more)
        actions.add("change", "", change, placement=Placement.BODY)
        if len(shown) < len(fields):
            actions.add("more", _("More…"), show_more, placement=Placement.BODY)
        actions.add("submit", self._submit_label, submit, "enter")
        return FormShown(title=self._title, text=self._text, fields=shown)

    def _filled(self) -> list[Field]:
        return [replace(f, value=self.entered.get(f.id, f.value)) for f in self.fields()]

    def _take(self, values: Mapping[str, str]) -> None:
        new = [(f, values[f.id]) for f in self._filled() if values.get(f.id, f.value) != f.value]
        for field, value in new:
            if field.choices and value not in dict(field.choices):
                raise Problem(_("That is not one of the choices for “{row}”.", row=field.label))
        for field, value in new:
            self.entered[field.id] = value.strip()
            if field.choices:
                self.changed(field.id, value)
