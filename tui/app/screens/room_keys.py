"""What each key does in the room."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.widgets import OptionList

from netcore.bots.base import LEVELS
from netcore.catalog import GAMES, title
from netcore.client.scenes import Format, Player, RoomScene, SeriesKind, UnfinishedDuel
from netcore.games.base import Game
from netcore.table.terms import Terms
from netcore.text import NAME, TITLE
from tui.app.clipboard import copy
from tui.app.screens.dialogs import Question, RenameForm
from tui.app.screens.help import TextPage
from tui.app.screens.score import room_score_lines
from tui.app.screens.session_page import OnAnswer, SessionPage
from tui.app.screens.setup import NextGameForm
from tui.present.member_words import ON_BLOCKING, on_removal, on_too_few_seats
from tui.present.score_words import duel_in_words, opponent, own_duels
from tui.present.series_words import on_forfeiting
from tui.present.waiting import online_notice
from tui.present.words import (
    COMING_BACK,
    cautions,
    invites_in,
    on_leaving,
    on_the_absent,
    terms_in_words,
)
from tui.quoting import command

KEY_HELP = (
    "In the room: R ready or sit out, W watch a table, P the score, T chat, M more.",
    "U goes back to a game of yours that is unfinished, or calls it off.",
    "In a series: Y agrees to a late friend or an early end, F to a forfeit. M has the ways out.",
    "The host: S start, E the next game or series, B add a bot, X remove, C copy the invite.",
)


class RoomKeys(SessionPage[RoomScene]):
    """The actions of the room's screen, and when each is available."""

    listed: tuple[Player, ...] = ()  # the players, in the order of the list on screen
    invite_shown = 0

    def allows(self, action: str) -> bool:
        scene = self.scene
        can_set_up = scene.can_lead and not scene.countdown
        series = scene.series if scene.plays_series else None
        allowed = {
            "stop": bool(scene.countdown and scene.countdown.can_stop),
            "take_over": scene.can_take_over,
            "agree": bool(series and series.change and not series.change.agreed),
            "forfeit": bool(series and series.can_forfeit),
            "start": can_set_up,
            "ready": scene.can_be_ready and not scene.countdown,
            "watch": bool(scene.tables) and not scene.countdown,
            "unfinished": bool(own_duels(scene)) and not scene.countdown,
            "edit": can_set_up,
            "add_bot": can_set_up,
            "remove": scene.hosting,
            "chat": scene.you is not None,
            "score": scene.is_member,
            "more": scene.is_member,
            "door": scene.hosting and not self.lifecycle.door,
            "go_online": scene.can_go_online,
            "copy": bool(scene.invites),
            "next_invite": bool(scene.invites),
        }
        return allowed.get(action, True)

    def attempt(self, act: Callable[[], object]) -> None:
        """Call `act`, and show any Problem as a warning."""
        with self.app.showing_problems():
            act()

    def _confirm(self, heading: str, text: str, act: OnAnswer) -> None:
        self.choose(heading, text, {"No": None, "Yes": act})

    # Any member

    def action_ready(self) -> None:
        self.attempt(lambda: self.session.room.set_ready(not self.scene.is_ready))

    def action_stop(self) -> None:
        self.attempt(lambda: self.session.room.stop_start())

    def action_take_over(self) -> None:
        self.attempt(lambda: self.session.room.take_over())

    def action_watch(self) -> None:
        def watch(game_id: str) -> None:
            self.session.room.watch(game_id)

        tables = self.scene.tables
        if len(tables) == 1:
            self.attempt(partial(watch, tables[0].game_id))
        else:
            named = {f"{n}  {' v '.join(t.names)}": t.game_id for n, t in enumerate(tables, 1)}
            self.ask(Question("Watch", "Which table?", named), watch)

    def action_unfinished(self) -> None:
        duels = own_duels(self.scene)
        if len(duels) == 1:
            self._ask_about(duels[0])
        else:
            named = {f"{n}  {title(d.game)} with {opponent(d)}": d for n, d in enumerate(duels, 1)}
            self.ask(Question("Unfinished games", "Which one?", named), self._ask_about)

    def _ask_about(self, duel: UnfinishedDuel) -> None:
        answers: dict[str, OnAnswer | None] = {
            "Play on": lambda: self.session.room.play_on(duel.game_id),
            "Not now": None,
        }
        if duel.you not in duel.calling_off:
            label = "Agree to call it off" if duel.calling_off else "Offer to call it off"
            answers[f"{label}, with no result"] = lambda: self.session.room.call_off(duel.game_id)
        self.choose(f"Your game with {opponent(duel)}", duel_in_words(duel), answers)

    def action_score(self) -> None:
        self.app.push_screen(TextPage(f"{self.scene.name} · score", room_score_lines(self.scene)))

    def action_help(self) -> None:
        scene = self.scene
        people = [f"{p.name}'s key: {p.fingerprint}" for p in self.listed if not p.bot]
        keys = KEY_HELP if scene.is_member else ()
        self.show_help(scene.rules, [*keys, terms_in_words(scene.terms), *cautions(scene), *people])

    def action_more(self) -> None:
        scene, offered = self.scene, self.allows
        answers: dict[str, tuple[bool, OnAnswer]] = {
            "Copy the invite": (offered("copy"), self.action_copy),
            "Open the SSH door": (offered("door"), lambda: self.run_worker(self.action_door())),
            "Shut the SSH door": (self.lifecycle.wants_door, self._ask_to_shut_door),
            "Go online": (offered("go_online"), self.action_go_online),
            "Make someone leave": (True, self._pick_someone_to_remove),
            "Block or unblock someone": (True, self._pick_someone_to_block),
            "Hand the host's job on": (scene.hosting, self._hand_on),
            "New words for the invite": (scene.hosting, self._new_words),
            "Rename the room": (scene.hosting, self._rename_room),
            "Put the series aside": (scene.plays_series, self._put_series_aside),
            "End the series early, if all agree": (scene.plays_series, self._end_series),
            "Withdraw from the series": (scene.plays_series, self._withdraw),
            "Take the series up again": (
                scene.has_series_aside and not scene.plays_series,
                lambda: self.session.room.take_series_up(),
            ),
            "Your name": (True, self._rename),
            "Forget this room": (not self.app.guest, self._forget),
        }
        self.choose("More", "", {label: action for label, (can, action) in answers.items() if can})

    def action_leave(self) -> None:
        scene, lifecycle = self.scene, self.lifecycle
        sentences = (
            on_leaving(scene, lifecycle.door is not None),
            on_the_absent(self.session.lacking),
            COMING_BACK * (scene.is_saved and not self.app.guest),
        )
        text = " ".join(filter(None, sentences))
        self.choose("Leave for tonight?", text, {"Stay": None, "Leave": lifecycle.leave})

    def _rename(self) -> None:
        old = self.scene.players[self.scene.you or 0].name
        self.ask(RenameForm("Your name", old, NAME), lambda name: self.session.room.rename(name))

    def _forget(self) -> None:
        text = "You stop being a member, and lose its score. Your own logs stay."
        text = f"{text} {on_leaving(self.scene, self.lifecycle.door is not None)}"
        answers = {"No": None, "Yes, forget it": partial(self.lifecycle.leave, for_good=True)}
        self.choose("Forget this room?", text.strip(), answers)

    # A series

    def action_agree(self) -> None:
        series, room = self.scene.series, self.session.room
        if series and (change := series.change):
            agree = partial(room.let_friend_in, change.friend) if change.friend else room.end_series
            self.attempt(agree)

    def action_forfeit(self) -> None:
        if series := self.scene.series:
            agree = partial(self.session.room.agree_to_forfeits, series.forfeiting)
            answers = {"No, wait on": None, "Yes, forfeit": agree}
            self.choose("Count it as forfeited?", on_forfeiting(series), answers)

    def _end_series(self) -> None:
        self.session.room.end_series()

    def _put_series_aside(self) -> None:
        text = (
            "You can then play other games, and take it up again under More. Meanwhile the others "
            "can count your games as forfeited, if they are more than half."
        )
        self._confirm("Put the series aside?", text, lambda: self.session.room.put_series_aside())

    def _withdraw(self) -> None:
        text = "You forfeit all your remaining games."
        self._confirm("Withdraw from the series?", text, lambda: self.session.room.withdraw())

    # The host

    def action_start(self) -> None:
        self.attempt(lambda: self.session.room.start())

    def action_edit(self) -> None:
        def edit(rules: type[Game]) -> None:
            form = NextGameForm(rules, self.scene.terms, self.scene.format)
            self.ask(form, lambda plan: self._set_game(rules, *plan))

        games = sorted(GAMES.values(), key=lambda rules: rules.key != self.scene.terms.game)
        self.ask(Question("The next game", "", {rules.title: rules for rules in games}), edit)

    def _set_game(self, rules: type[Game], terms: Terms, format_: Format | None) -> None:
        def play(chosen: Format | None) -> OnAnswer:
            return lambda: self.session.room.set_game(terms, chosen)

        if too_few := on_too_few_seats(replace(self.scene, rules=rules, format=format_)):
            answers = {
                "Round robin": play(Format(SeriesKind.ROUND_ROBIN)),
                "As I chose": play(format_),
            }
            self.choose("A round robin instead?", f"{too_few} In a round robin all play.", answers)
        else:
            play(format_)()

    def action_add_bot(self) -> None:
        usual_first = sorted(LEVELS, key=lambda level: level != self.app.settings.level)
        levels = {level.capitalize(): level for level in usual_first}
        question = Question("Add a bot", "How well should it play?", levels)
        self.ask(question, lambda level: self.session.room.add_bot(level))

    def action_remove(self) -> None:
        index = self.query_one(OptionList).highlighted
        if index is None or index == self.scene.you:
            self.app.warn("Choose someone else with the up and down keys, then press X.")
        else:
            self.attempt(partial(self._remove, self.listed[index]))

    def _pick_someone_to_remove(self) -> None:
        others = [p for p in self._others() if self.scene.hosting or not p.bot]
        self._pick("Send whom away?", others, self._remove)

    def _pick_someone_to_block(self) -> None:
        self._pick("Block or unblock whom?", [p for p in self._others() if not p.bot], self._block)

    def _others(self) -> list[Player]:
        return [player for at, player in enumerate(self.listed) if at != self.scene.you]

    def _remove(self, player: Player) -> None:
        room = self.session.room
        remove = partial(room.remove, player.handle)
        if player.bot:
            return remove()
        removal, answers = room.removal(player.handle), dict[str, OnAnswer | None](No=None)
        if removal.can_keep:
            answers["Yes, but keep the others"] = partial(remove, keep_guests=True)
            answers["Send them all away"] = remove
        elif removal.possible:
            answers["Yes"] = remove
        if not (player.blocked or (removal.possible and not removal.backers)):
            answers["Block them"] = partial(room.block, player.handle, True)
        return self.choose("Remove", on_removal(player.name, removal), answers)

    def _block(self, player: Player) -> None:
        toggle = partial(self.session.room.block, player.handle, not player.blocked)
        heading = f"{'Unblock' if player.blocked else 'Block'} {player.name}?"
        self._confirm(heading, ON_BLOCKING * (not player.blocked), toggle)

    def _hand_on(self) -> None:
        players = enumerate(self.scene.players)
        able = [p for at, p in players if not (at == self.scene.you or p.bot or p.kept_by)]
        self._pick("Who is to be the host?", able, lambda p: self.session.room.hand_on(p.handle))

    def _pick(self, heading: str, players: list[Player], then: Callable[[Player], object]) -> None:
        if players:
            by_name = {f" {player.name}": player for player in players}
            self.ask(Question(heading, "", by_name), then)
        else:
            self.app.warn("There is nobody else to choose yet.")

    def _new_words(self) -> None:
        text = "The old invite stops working. Those who are members already need none."
        self._confirm("New words?", text, lambda: self.session.room.new_words())

    def _rename_room(self) -> None:
        form = RenameForm("The room's name", self.scene.name or "", TITLE)
        self.ask(form, lambda name: self.session.room.name_room(name))

    # The invite

    async def action_door(self) -> None:
        with self.app.showing_problems():
            await self.lifecycle.open_door()
        self.update()

    def _ask_to_shut_door(self) -> None:
        async def shut() -> None:
            with self.app.showing_problems():
                await self.lifecycle.shut_door()

        text = "Its guests have to go. It stays shut, on later evenings too, until you open it."
        self._confirm("Shut the SSH door?", text, lambda: self.app.run_worker(shut()))

    def action_go_online(self) -> None:
        def go() -> None:
            self.invite_shown = 0
            self.session.room.go_online()

        with self.app.showing_problems():
            gain = "can then join with seven words" if self.scene.hosting else "can then reach you"
            text = f"Friends anywhere {gain}. {online_notice(self.app.settings.relays())}"
            self.choose("Go online?", text, {"Yes": go, "No": None})

    def action_next_invite(self) -> None:
        self.invite_shown += 1
        self.update()

    def action_copy(self) -> None:
        if invites := list(invites_in(self.scene)):
            self._copy(command("monsterboo", "join", invites[self.invite_shown % len(invites)]))

    def action_copy_door(self) -> None:
        if self.lifecycle.door:
            self._copy(self.lifecycle.door.command)

    def _copy(self, text: str) -> None:
        self.notify(copy(self.app, text), timeout=10)
