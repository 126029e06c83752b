"""The menu, as numbered choices."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from netcore.analysis.study import history
from netcore.analysis.study.career import Career
from netcore.analysis.study.lesson import Lesson
from netcore.bots.base import LEVELS
from netcore.catalog import GAMES, title, title_with
from netcore.client import flows
from netcore.client.session import StartSession
from netcore.errors import Problem
from netcore.games.base import Game
from netcore.games.wording import counted, listed
from netcore.link.invite import read_invite
from netcore.pace import PACES
from netcore.platform.home import Home
from netcore.platform.local_time import local_time
from netcore.platform.log_files import load_replay
from netcore.storage import rooms, settings
from netcore.table.terms import Terms
from netcore.text import NAME
from tui import hosting_choice, review_words, spelling
from tui.games.catalog import LESSONS
from tui.games.prompts import Prompt, Reply
from tui.hosting_choice import FriendsLocation
from tui.lifecycle import Lifecycle
from tui.plain import scene_news
from tui.plain.asking import MAX_BAD_LINES, Back, answer, attempt, choose
from tui.plain.console import Console
from tui.plain.conversation import Conversation
from tui.plain.local_table import learn
from tui.plain.settings import edit
from tui.plain.study import LogActions
from tui.present.member_words import told_apart
from tui.present.score_words import duel_in_words, rival_in_words, score_in_words
from tui.present.verdict import explain

MAX_PAST_GAMES = 9


async def ask_name(console: Console, home: Home, guest: str | None = None) -> str:
    """Return the player's name, asking for it if none is saved.

    `guest` is the name to offer an SSH guest. A script is not asked, because its first line is
    meant for the game.
    """
    if guest:
        console.say(f"What should the others call you? Enter alone means {guest}.")
        return await _read_name(console) or guest
    saved = settings.load(home)[0]
    if saved.name or console.scripted:
        return saved.name or ""
    console.say("What should the others call you?")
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
        warnings = settings.load(self._home)[1]
        self._console.say("monsterboo. Type a number, then Enter; 0 goes back.", *warnings)
        with suppress(Back):
            question = "What would you like to do?"
            while action := await choose(self._console, question, self._actions()):
                with attempt(self._console):
                    await action()

    def _actions(self) -> Mapping[str, Callable[[], Awaitable[None]] | None]:
        saved = flows.resumable(self._home) or "a game (none is saved)"
        return {
            "Play against bots": self._play,
            "Host a table for friends": self._host,
            "Join a table": partial(self._join, watch=False),
            "Watch a table": partial(self._join, watch=True),
            f"Resume {saved}": partial(self._run_session, flows.resume()),
            "Read the rules": self._rules,
            "Past games": self._history,
            "Quit": None,
            "Open a saved room, with no invite": self._reopen,  # after Quit: scripts go by number
            "Review a past game": self._review,
            "Share a past game": self._share,
            "Your record": self._record,
            "Learn to play": self._learn,
            "Settings": partial(edit, self._console, self._home),
        }

    async def _play(self) -> None:
        rules, options = await self._which_variant()
        counts = {counted(seats - 1, "bot"): seats - 1 for seats in rules.seat_counts}
        bots = rules.seat_counts[0] - 1
        if len(counts) > 1:
            bots = await choose(self._console, "Against how many?", counts)
        levels = {level.capitalize(): level for level in LEVELS}
        level = await choose(self._console, "How good?", levels)
        pace = PACES[settings.load(self._home)[0].pace]
        terms = Terms(rules.key, options, window=pace.window, turn_clock=0)
        await self._run_session(flows.play(terms, bots, level))

    async def _learn(self) -> None:
        rules = await self._which_game(LESSONS)
        await learn(self._console, Lesson(LESSONS[rules], settings.load(self._home)[0].name))

    async def _host(self) -> None:
        saved = settings.for_the_network(self._home)
        rules, options = await self._which_variant()
        hosting = hosting_choice.hosting(saved, await self._where(saved))
        await self._run_session(flows.host(Terms(rules.key, options), hosting))

    async def _where(self, saved: settings.Settings) -> FriendsLocation:
        ways, usual = hosting_choice.offered(saved), hosting_choice.usual(saved)
        # A script's next line is meant for the room, where it can say `online`.
        if len(ways) == 1 or (self._console.scripted and not saved.relay):
            return FriendsLocation.NEAR
        order = (FriendsLocation.NEAR, FriendsLocation.AT_THE_RELAY, FriendsLocation.ANYWHERE)
        replies = tuple(
            Reply(f"{way.value.capitalize()}. {ways[way]}", way, ("",) * (way is usual))
            for way in sorted(ways, key=order.index)
        )
        question = f"Where are your friends? Enter alone means {usual.value}."
        where = await answer(self._console, Prompt(question, replies))
        if hosting_choice.changes_setting(saved, where):
            settings.change(self._home, online=not saved.online)
        return where

    async def _join(self, *, watch: bool) -> None:
        how = flows.Joining(settings.for_the_network(self._home).listen_as_guest)
        self._console.say(
            "Type or paste the invite; a word's first letters will do. Press Enter to go back."
        )
        for _ in range(MAX_BAD_LINES):
            if (text := await self._pasted()) in ("", "0"):
                return
            try:
                invite = read_invite(spelling.all_completed(text))
            except Problem as problem:
                if self._console.scripted:  # its next line is meant for the menu
                    raise
                self._console.say(str(problem), "Type it again, or press Enter to go back.")
            else:
                await self._run_session((flows.watch if watch else flows.join)(invite, how))
                return

    async def _pasted(self) -> str:
        """Read an invite that may span several lines.

        What follows a line with nothing but an invite was typed ahead, and is left for later.
        """
        first, *rest = await self._console.read_paste()
        text = "\n".join(line.text for line in (first, *rest)).strip()
        with suppress(Problem):
            alone, with_rest = (read_invite(spelling.all_completed(t)) for t in (first.text, text))
            if alone == with_rest and _word_count(first.text) <= _word_count(str(alone)):
                self._console.put_back(*rest)
        return text

    async def _reopen(self) -> None:
        how = hosting_choice.reopening(settings.for_the_network(self._home))
        saved, faults = rooms.saved_rooms(self._home)
        self._console.say(*faults)
        if not saved:
            raise Problem("No room is saved yet; host one, or join a friend's.")
        summaries = (room.summary for room in rooms.distinct(saved))
        replies = (
            Reply(f"{s.name}, with {listed(m.name for m in s.members)}", s) for s in summaries
        )
        room = await answer(self._console, Prompt("Which room?", tuple(replies)))
        self._console.say(*map(rival_in_words, told_apart(room.head_to_head)))
        self._console.say(*map(duel_in_words, room.debts))
        if standings := told_apart(room.standings):
            self._console.say("The score of all time:", *map(score_in_words, standings))
        await self._run_session(flows.reopen(room.id, how))

    async def _rules(self) -> None:
        self._console.say(*scene_news.rules((await self._which_game(GAMES.values())).key))

    async def _latest(self) -> tuple[history.History, tuple[Reply[Path], ...]]:
        if not (past := await asyncio.to_thread(history.History, self._home)):
            raise Problem("No games yet.")
        newest = range(min(len(past), MAX_PAST_GAMES))
        games = [await asyncio.to_thread(past.check, at) for at in newest]
        return past, tuple(Reply(_title(game), game.path) for game in games)

    async def _history(self) -> None:
        past, latest = await self._latest()
        for rival in history.totals(await asyncio.to_thread(past.checked)):
            score = f"you won {rival.won} and they won {rival.lost} of {rival.games}"
            self._console.say(f"Against {rival.name}, {score}.")
        if older := past.unchecked():
            left_out = counted(len(older), "older game")
            self._console.say(f"To check and count {left_out}, run: monsterboo --plain history")
        log = await answer(self._console, Prompt("Replay which game? Type 0 for none.", latest))
        loaded = await asyncio.to_thread(load_replay, log)
        self._console.say(*loaded.transcript(), *explain(loaded.report))

    async def _study(self, question: str) -> LogActions:
        log = await answer(self._console, Prompt(question, (await self._latest())[1]))
        return LogActions(self._console, self._home, log)

    async def _review(self) -> None:
        await (await self._study("Review which game?")).review()

    async def _share(self) -> None:
        study = await self._study("Share which game?")
        ways = {"As a web page": study.save_page, "As a few lines for a chat": study.say_result}
        await (await choose(self._console, "How?", ways))()

    async def _record(self) -> None:
        past = await asyncio.to_thread(history.History, self._home)
        if len(waiting := await asyncio.to_thread(past.unstudied)) > MAX_PAST_GAMES:
            self._console.say(f"Checking {len(waiting):,} games first, at about a second each.")
        for at in waiting:
            await asyncio.to_thread(past.study, at)
        self._console.say(*review_words.record_in_full(Career.of(past, self._home)))

    async def _run_session(self, flow: flows.Flow) -> None:
        console, home, saved = self._console, self._home, settings.load(self._home)[0]
        name = await ask_name(console, home)
        window = saved.boo_window or settings.SPOKEN_WINDOW
        me = flows.Me(name, pauses=not console.scripted, window=window, pace=saved.pace)
        lifecycle = Lifecycle(self._new_session(me, flow), home, listen=saved.listen)
        await Conversation(console, lifecycle).run()

    async def _which_game(self, among: Iterable[type[Game]]) -> type[Game]:
        return await choose(self._console, "Which game?", {_blurb(game): game for game in among})

    async def _which_variant(self) -> tuple[type[Game], Mapping[str, str]]:
        """Ask for a game and its options. Variants come last, since scripts choose by number."""
        games: dict[str, tuple[type[Game], Mapping[str, str]]]
        games = {_blurb(game): (game, {}) for game in GAMES.values()}
        for game in GAMES.values():
            for options in game.variants():
                notes = " ".join(game.options[name].note for name in options)
                games[f"{title_with(game.key, options)}. {notes}"] = game, options
        return await choose(self._console, "Which game?", games)


def _blurb(game: type[Game]) -> str:
    return f"{game.title}: {game.blurb}"


def _title(game: history.PastGame) -> str:
    report = game.report
    if report.game is None:
        return f"A log that cannot be read: {report.problem}"
    day = local_time(game.when, "%d %B %Y")
    played = title(report.game, report.variant)
    return f"{played} with {listed(game.opponents)}, {day}: {game.result}"


def _word_count(text: str) -> int:
    return len(re.findall(r"\w+", text))
