"""The menu, as numbered choices."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from netcore.analysis.study.lesson import Lesson
from netcore.catalog import GAMES
from netcore.client import flows
from netcore.client.session import StartSession
from netcore.errors import Problem
from netcore.games.base import Game
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.text import NAME
from tui import locales
from tui.games.catalog import LESSONS
from tui.language import _, say
from tui.lifecycle import Lifecycle
from tui.plain import past_games
from tui.plain.asking import MAX_BAD_LINES, Back, Prompt, Reply, answer, attempt, pick
from tui.plain.console import Console
from tui.plain.conversation import Conversation
from tui.plain.local_table import learn
from tui.plain.prompts import numbered, rules_lines
from tui.plain.settings import edit
from tui.present import hosting, spelling
from tui.present.data import Action
from tui.present.form import Field
from tui.present.hosting import FriendsLocation
from tui.present.join import INVITE, JoinPresenter
from tui.present.menu import MenuItem, MenuPresenter, OpenItem
from tui.present.menu_facts import menu_facts
from tui.present.names import name_question, on_no_name
from tui.present.presenter import NO_VALUES, Close, Presenter
from tui.present.saved_rooms import SavedRoomsPresenter
from tui.present.setup import GameChoice, HostForm, PlayForm, game_choices


async def ask_name(console: Console, home: Home, guest: str | None = None) -> str:
    """Return the player's name, asking for it if none is saved.

    `guest` is the name to offer an SSH guest. A script is not asked, because its first line is
    meant for the game.
    """
    if guest:
        console.say(f"{name_question()} {on_no_name(guest)}")
        return await _read_name(console) or guest
    saved = settings.load(home)[0]
    if saved.name or console.scripted:
        return saved.name or ""
    console.say(name_question())
    if name := await _read_name(console):
        with attempt(console):
            settings.change(home, name=name)
    return name


async def _read_name(console: Console) -> str:
    while True:
        with attempt(console):
            return NAME.whole((await console.read()).text)


class Menu:
    """The main menu of line mode, which runs until the player quits."""

    def __init__(self, console: Console, home: Home, new_session: StartSession) -> None:
        self._console, self._home, self._new_session = console, home, new_session

    async def run(self) -> None:
        console, menu = self._console, MenuPresenter()
        menu.is_translated = locales.current_code() != locales.ENGLISH
        console.say(_("monsterboo. Type a number, then Enter; 0 goes back."))
        console.say(*(f"({line.text})" for line in menu.present().status))
        console.say(*map(say, settings.load(self._home, locales.is_installed)[1]))
        with suppress(Back):
            while True:
                menu.facts = menu_facts(self._home)
                shown = menu.present()
                replies = (_reply(a) for a in shown.actions if a.id in tuple(MenuItem))
                id = await answer(console, Prompt(shown.question, tuple(replies)))
                if id == MenuItem.QUIT:
                    return
                with attempt(console):
                    request = menu.act(shown.step, id)
                    assert isinstance(request, OpenItem)
                    await self._open(request.item)

    async def _open(self, item: MenuItem) -> None:
        console, home = self._console, self._home
        match item:
            case MenuItem.PLAY:
                await self._play()
            case MenuItem.HOST:
                await self._host()
            case MenuItem.JOIN | MenuItem.WATCH:
                await self._join(watch=item is MenuItem.WATCH)
            case MenuItem.RESUME:
                await self._run_session(flows.resume())
            case MenuItem.RULES:
                console.say(*rules_lines((await self._which_game(GAMES.values())).rules.key))
            case MenuItem.HISTORY:
                await past_games.history(console, home)
            case MenuItem.ROOMS:
                await self._reopen()
            case MenuItem.REVIEW:
                await past_games.review(console, home)
            case MenuItem.SHARE:
                await past_games.share(console, home)
            case MenuItem.RECORD:
                await past_games.record(console, home)
            case MenuItem.LEARN:
                script = LESSONS[(await self._which_game(LESSONS)).rules]
                await learn(console, Lesson(script, settings.load(home)[0].name))
            case MenuItem.SETTINGS:
                await edit(console, home)

    async def _play(self) -> None:
        game = await self._which_game(GAMES.values(), variants=True)
        form, values = PlayForm(game.rules, settings.load(self._home)[0]), dict(game.values)
        fields = {field.id: field for field in form.present().fields}
        for field in filter(None, map(fields.get, ("bots", "level"))):
            values[field.id] = await pick(self._console, field.note, field)
        await self._run_session(_result(form, "submit", values))

    async def _host(self) -> None:
        saved = settings.for_the_network(self._home)
        game = await self._which_game(GAMES.values(), variants=True)
        # A script's next line is meant for the room, where it can say `online`.
        asks = not self._console.scripted or saved.relay
        form = HostForm(game.rules, saved, partial(settings.change, self._home) if asks else None)
        field = next((f for f in form.present().fields if f.id == "where"), None)
        where = await self._where(field, saved) if field and asks else FriendsLocation.NEAR
        await self._run_session(_result(form, "submit", {**game.values, "where": where}))

    async def _where(self, field: Field, saved: settings.Settings) -> str:
        replies = tuple(
            Reply(
                f"{label}: {hosting.meaning_of(FriendsLocation(where), saved)}",
                where,
                ("",) * (where == field.value),
            )
            for where, label in field.choices
        )
        usual = dict(field.choices)[field.value]
        question = _("Where are your friends? Enter alone means {answer}.", answer=usual)
        return await answer(self._console, Prompt(question, replies))

    async def _join(self, *, watch: bool) -> None:
        saved = settings.for_the_network(self._home)
        joining = JoinPresenter(saved.relays, watch=watch)
        self._console.say(f"{joining.present().text} {_('Press Enter to go back.')}")
        for _try in range(MAX_BAD_LINES):
            if (text := await self._pasted()) in ("", "0"):
                return
            try:
                plan = _result(joining, "join", {INVITE: text})
            except Problem as problem:
                if self._console.scripted:  # its next line is meant for the menu
                    raise
                self._console.say(say(problem), _("Type it again, or press Enter to go back."))
            else:
                await self._run_session(plan.flow(saved.listen_as_guest))
                return

    async def _pasted(self) -> str:
        """Read an invite that may span several lines.

        What follows a line with nothing but an invite was typed ahead, and is left for later.
        """
        first, *rest = await self._console.read_paste()
        text = "\n".join(line.text for line in (first, *rest)).strip()
        with suppress(Problem):
            alone, with_rest = map(spelling.read_completed, (first.text, text))
            if alone == with_rest and _word_count(first.text) <= _word_count(str(alone)):
                self._console.put_back(*rest)
        return text

    async def _reopen(self) -> None:
        how = hosting.reopening(settings.for_the_network(self._home))
        rooms = SavedRoomsPresenter(self._home)
        shown = rooms.present()
        self._console.say(*(line.text for line in shown.faults))
        if shown.rooms:
            id = await answer(self._console, numbered(shown.question, shown, shown.rooms))
            rooms.act(shown.step, id)
            self._console.say(*(s for section in rooms.present().score for s in section.sentences))
        await self._run_session(flows.reopen(_result(rooms, "open"), how))

    async def _run_session(self, flow: flows.Flow) -> None:
        console, home, saved = self._console, self._home, settings.load(self._home)[0]
        name = await ask_name(console, home)
        window = saved.boo_window or settings.SPOKEN_WINDOW
        me = flows.Me(name, pauses=not console.scripted, window=window, pace=saved.pace)
        lifecycle = Lifecycle(self._new_session(me, flow), home, listen=saved.listen)
        await Conversation(console, lifecycle).run()

    async def _which_game(
        self, among: Iterable[type[Game]], *, variants: bool = False
    ) -> GameChoice:
        replies = tuple(Reply(game.label, game) for game in game_choices(among, variants=variants))
        return await answer(self._console, Prompt(_("Which game?"), replies))


def _reply(entry: Action) -> Reply[str]:
    """Offer even an entry that is refused, so that the numbers never change."""
    is_described = entry.id in (MenuItem.RESUME, MenuItem.ROOMS)
    return Reply(f"{entry.label}: {entry.about}" if is_described else entry.label, entry.id)


def _result(presenter: Presenter[Any], id: str, values: Mapping[str, str] = NO_VALUES) -> Any:
    """Do the action that closes a presenter, and return its result."""
    sequel = presenter.act(presenter.present().step, id, values)
    assert isinstance(sequel, Close)
    return sequel.result


def _word_count(text: str) -> int:
    return len(re.findall(r"\w+", text))
