"""The lobby: the invite, who has come, and the host's controls."""

from collections.abc import Iterable
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import OptionList, Static

from netcore.bots.base import LEVELS
from netcore.errors import Problem
from netcore.games.wording import counted
from netcore.record.friends import Acquaintance
from netcore.session.scenes import LobbyScene, Player, Reach
from netcore.session.session import online_notice
from tui.app.screens.dialogs import Question
from tui.app.screens.page import key
from tui.app.screens.seated import CHAT_KEY, SeatedPage
from tui.app.widgets.picker import Picker
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, Run
from tui.drawing.cards import spread
from tui.drawing.monsters import INKS, draw_monster
from tui.drawing.story import Story
from tui.lifecycle import Lifecycle
from tui.words import (
    cautions,
    invites_in,
    link_tags,
    on_the_absent,
    relay_trouble,
    terms_in_words,
)

ROWS_WITH_CROWD = 14  # of the screen, besides those for invites, players and warnings

_REACH_INKS = {Reach.GOING: "muted", Reach.ONLINE: "bold good", Reach.OFFLINE: "bold bad"}


class LobbyScreen(SeatedPage[LobbyScene]):
    AUTO_FOCUS = "#seats"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("s", "start", "start"),
        key("b", "add_bot", "add bot"),
        key("x,delete", "remove", "remove"),
        key("o", "door", "open SSH"),
        key("c", "copy", "copy invite"),
        CHAT_KEY,
        key("question_mark,f1", "help", "help", "?"),
        key("q", "leave", "leave"),
        key("n", "next_invite"),
        key("d", "copy_door"),
        key("g", "go_online"),
    ]

    def __init__(self, lifecycle: Lifecycle, scene: LobbyScene) -> None:
        super().__init__(lifecycle, scene)
        self.heading = f"{scene.rules.title} · lobby"
        self._story = Story()
        self._invite = 0
        self._listed: tuple[Player, ...] = ()

    def body(self) -> Iterable[Widget]:
        yield Static(id="invite")
        yield Picture(self._draw_crowd, id="crowd")
        with Horizontal(id="room"):
            with Vertical(id="company") as company:
                company.border_title = "At the table"
                yield Picker(id="seats", disabled=not self.scene.hosting)
                yield Static(id="cautions")
            talk = Picture(self._draw_chat, id="talk")
            talk.border_title = "Chat"
            yield talk
        yield Static(id="next")

    async def on_resize(self, event: events.Resize) -> None:
        self.update()

    def status(self) -> list[Run]:
        scene = self.scene
        watching = f", {scene.watchers} watching" if scene.watchers else ""
        reach = (
            [(f"{scene.online.reach}   ", _REACH_INKS[scene.online.reach])] if scene.online else []
        )
        return [*reach, (f"{len(scene.players)} of {scene.capacity} seats{watching}", "")]

    def allows(self, action: str) -> bool:
        scene = self.scene
        match action:
            case "start":
                return scene.can_start
            case "add_bot":
                return scene.hosting and len(scene.players) < scene.capacity
            case "remove":
                return scene.hosting and len(scene.players) > 1
            case "chat":
                return scene.you is not None
            case "door":
                return scene.hosting and not self.lifecycle.door
            case "go_online":
                return scene.can_go_online
            case "copy" | "next_invite":
                return bool(scene.invites)
        return True

    def update(self) -> None:
        scene = self.scene
        self._story.overhear(scene.chat)
        invitation = list(self._invitation())
        self.query_one("#invite", Static).update(Content("\n").join(invitation))
        if scene.players != self._listed:
            self._list_players()
        warnings = [*cautions(scene), *filter(None, [scene.notice, relay_trouble(scene)])]
        needed = len(invitation) + len(scene.players) + 2 * len(warnings)
        self.query_one("#crowd").display = self.app.size.height - needed >= ROWS_WITH_CROWD
        self.query_one("#cautions", Static).update(
            Content(self.lifecycle.discreet("\n".join(warnings)))
        )
        self.query_one("#next", Static).update(
            Content.assemble(
                (self._next_step(), "bold"), "\n", (terms_in_words(scene.terms), "$muted")
            )
        )
        self.redraw()

    def _list_players(self) -> None:
        players = self.scene.players
        arrived = len(players) > len(self._listed)
        if arrived and self._listed and not players[-1].bot:
            self.app.ring()
        self._listed = players
        seats = self.query_one(OptionList)
        chosen = len(players) if arrived else seats.highlighted or 0
        seats.set_options([self._entry(index, player) for index, player in enumerate(players)])
        if self.scene.hosting:
            seats.highlighted = min(chosen, len(players) - 1)

    def _entry(self, index: int, player: Player) -> Content:
        tags = [
            *["you"] * (index == self.scene.you),
            *["host"] * (index == 0),
            *["bot"] * player.bot,
            *["over SSH"] * bool(player.kept_by),
            *["friend"] * (player.acquaintance is Acquaintance.FRIEND and not player.bot),
            *["NEW KEY"] * (player.acquaintance is Acquaintance.NEW_KEY),
            *[counted(player.wins, "win")] * bool(player.wins),
            *link_tags(player),
        ]
        return Content.assemble(f" {index + 1}  ", (player.name, "bold"), "  ", ", ".join(tags))

    def _invitation(self) -> Iterable[Content]:
        """Each thing to pass on has a line to itself, so that it can be selected cleanly."""
        invites = list(invites_in(self.scene).items())
        if invites:
            invite, where = invites[self._invite % len(invites)]
            lead, line = "Friends run this to join", f"monsterboo join {invite}"
            if invite == self.scene.online_invite:
                lead = "Read out the seven words, or send this line"
            if len(line) > self.app.size.width - 2:  # pasted, a wrapped command would be two
                lead, line = "Friends put this after `monsterboo join`", invite
            yield Content.assemble(lead, (f" ({where})", "$muted"))
            yield Content.styled(line, "bold $accent")
            if ways := list(self._other_ways(len(invites))):
                yield Content("  ").join(ways)
        if door := self.lifecycle.door:
            yield Content.assemble(
                f"Or by SSH, with the password {door.password}. ",
                Content.from_markup("[@click=screen.copy_door][b]D[/] copy[/]"),
            )
            yield Content.styled(door.command, "bold $accent")
            yield Content.styled(f"Host key {door.fingerprint}", "$muted")
        if not self.scene.hosting:
            role = "watching" if self.scene.you is None else "at"
            yield Content(f"You are {role} {self.scene.players[0].name}'s table.")
        if self.scene.online:
            yield Content.styled(self.scene.online.notice, "$muted")
        if self.lifecycle.banner:
            yield Content.styled(self.lifecycle.banner, "bold $accent")

    def _other_ways(self, invites: int) -> Iterable[Content]:
        if invites > 1:
            yield Content.assemble(
                (f"Invite {self._invite % invites + 1} of {invites}. ", "$muted"),
                Content.from_markup("[@click=screen.next_invite][b]N[/] next network[/]"),
            )
        if self.scene.can_go_online:
            yield Content.from_markup(
                "[@click=screen.go_online][b]G[/] go online, for friends anywhere[/]"
            )

    def _next_step(self) -> str:
        scene = self.scene
        if scene.starts_when_full:
            return f"The game starts when {scene.capacity} seats are filled."
        if not scene.hosting:
            return f"Waiting for {scene.players[0].name} to start the game."
        if scene.can_start:
            return "Press S to start when everyone is here."
        return "Waiting for friends. Press B to add a bot."

    def _draw_crowd(self, canvas: Canvas) -> None:
        """A monster for each seat, and the shadow of one for each that is free."""
        names = [player.name for player in self.scene.players]
        seats = max(self.scene.capacity, 1)  # it is the host's word
        size = Size(min(canvas.region.width // seats, 13), 5)
        for seat, place in enumerate(spread(canvas.region, seats, size)):
            taken = seat < len(names)
            draw_monster(canvas, place, seat, INKS[seat] if taken else "faint", False)
            canvas.centre(place, 4, *((names[seat], "bold") if taken else ("free", "faint")))

    def _draw_chat(self, canvas: Canvas) -> None:
        if self.scene.chat:
            self._story.draw(canvas, canvas.region)
        elif self.allows("chat"):
            canvas.write(0, 0, "Press T to say hello.", "muted")
        canvas.spot(canvas.region, "t")

    def action_start(self) -> None:
        self.session.start()

    def action_add_bot(self) -> None:
        usual_first = sorted(LEVELS, key=lambda level: level != self.app.settings.level)
        levels = {level.capitalize(): level for level in usual_first}
        self.app.push_screen(
            Question("Add a bot", "How well should it play?", levels),
            lambda level: self.session.add_bot(level) if level else None,
        )

    def action_remove(self) -> None:
        index = self.query_one(OptionList).highlighted
        if not index:
            self.app.warn("Choose someone else with the up and down keys, then press X.")
            return
        player = self._listed[index]

        def remove(sure: bool | None) -> None:
            players = self.scene.players  # they may have moved up while the question was open
            if sure and player in players:
                self.session.remove(players.index(player))

        if player.bot:
            remove(True)
        else:
            question = Question("Remove", f"Send {player.name} away?", {"No": False, "Yes": True})
            self.app.push_screen(question, remove)

    async def action_door(self) -> None:
        try:
            await self.lifecycle.open_door()
        except Problem as problem:
            self.app.warn(str(problem))
        self.update()

    def action_go_online(self) -> None:
        def go(sure: bool | None) -> None:
            if sure:
                self._invite = 0
                self.session.go_online()

        try:
            notice = online_notice(self.app.settings)
        except Problem as problem:
            self.app.warn(str(problem))
        else:
            text = f"Friends anywhere can then join with seven words. {notice}"
            self.app.push_screen(Question("Go online?", text, {"Yes": True, "No": False}), go)

    def action_next_invite(self) -> None:
        self._invite += 1
        self.update()

    def action_copy(self) -> None:
        invites = list(invites_in(self.scene))
        self._copy(f"monsterboo join {invites[self._invite % len(invites)]}")

    def action_copy_door(self) -> None:
        if self.lifecycle.door:
            self._copy(self.lifecycle.door.command)

    def _copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.notify("Copied, if your terminal allows it. If not, hold Shift and select the line.")

    def action_help(self) -> None:
        people = [f"{p.name}'s key: {p.fingerprint}" for p in self.scene.players if not p.bot]
        self.show_help(self.scene.rules, [terms_in_words(self.scene.terms), *people])

    def action_leave(self) -> None:
        text = "This closes the table for everyone." if self.scene.hosting else ""
        text = f"{text} {on_the_absent(self.session.lacking)}".strip()
        answers = {"Stay": None, "Leave": self.lifecycle.leave}
        self.ask_before_going("Leave the lobby?", text, answers)
