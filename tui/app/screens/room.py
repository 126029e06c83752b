"""The room: who is here and ready, the next game, the tables in play, the score and the chat."""

import math
from collections.abc import Iterable
from time import monotonic
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import OptionList, Static

from netcore.client.scenes import Player, Reach, Role, RoomScene, ends_a_series
from netcore.games.limits import MAX_SEATS
from netcore.games.wording import listed
from tui.app.invitation import invitation
from tui.app.screens.page import key
from tui.app.screens.room_keys import RoomKeys
from tui.app.screens.score import ChampionScreen
from tui.app.screens.session_page import CHAT_KEY
from tui.app.widgets.picker import Picker
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, KeyHint, Run, fit, wrap
from tui.drawing.cards import spread
from tui.drawing.faces import draw_face, ink_of
from tui.drawing.monsters import draw_monster
from tui.drawing.story import Story
from tui.language import say
from tui.lifecycle import Lifecycle
from tui.present.member_words import on_sitting_out, on_too_few_seats, waiting_for_readiness
from tui.present.score_words import duel_in_words, opponent, own_duels
from tui.present.series_words import ActionHints, series_advice, series_in_words
from tui.present.words import cautions, plan_in_words, relay_trouble, room_tags, terms_in_words
from tui.talk.moods import Mood
from tui.talk.table_talk import ChatCursor
from tui.talk.taunts import is_wanted

TICK = 0.25  # seconds between looks at the clocks
FIXED_ROWS = 7  # the two bars, the box around the list, and the next game
PORTRAIT_ROWS = 5
MOST_FREE_SEATS = 6  # free seats are drawn only up to this many seats in all
LEAST_CHAT_ROWS = 6
MOST_DUELS = 3  # unfinished duels to mention here; the score lists them all

_WAYS = ActionHints("Press R", "Press Y", "Press F", "Press U", "Press M")
_REACH_INKS = {Reach.GOING: "muted", Reach.ONLINE: "bold good", Reach.OFFLINE: "bold bad"}


class RoomScreen(RoomKeys):
    """Draws the room between games. Its keys are in `RoomKeys`."""

    AUTO_FOCUS = "#seats"
    BINDINGS: ClassVar = [
        key("escape,space", "stop", "stop the start", "Esc"),
        key("h", "take_over", "be the host"),
        key("y", "agree", "yes"),
        key("f", "forfeit", "forfeit"),
        key("s", "start", "start"),
        key("r", "ready", "ready"),
        key("u", "unfinished", "unfinished"),
        key("w", "watch", "watch"),
        key("e", "edit", "game"),
        CHAT_KEY,
        key("b", "add_bot", "bot"),
        key("p", "score", "score"),
        key("question_mark,f1", "help", "help", "?"),
        key("m", "more", "more"),
        key("q", "leave", "leave"),
        key("x,delete", "remove"),
        key("o", "door"),
        key("c", "copy"),
        key("n", "next_invite"),
        key("d", "copy_door"),
        key("g", "go_online"),
    ]

    def __init__(self, lifecycle: Lifecycle, scene: RoomScene) -> None:
        super().__init__(lifecycle, scene)
        self._story, self._chat_cursor = Story(), ChatCursor()
        self._entries: list[Content] = []
        self._counted: str | None = None  # the last countdown that rang
        self._said: tuple[Content, ...] = ()
        self._duels: list[str] = []  # the unfinished duels that have been mentioned already

    def body(self) -> Iterable[Widget]:
        yield Static(id="invite")
        yield Picture(self._draw_portraits, id="portraits")
        with Horizontal(id="room"):
            with Vertical(id="members"):
                yield Picker(id="seats")
            with Vertical(id="side"):
                yield Picture(self._draw_tables, id="tables", title="In play")
                yield Picture(self._draw_chat, id="talk", title="Chat")
        yield Static(id="next")

    def on_mount(self) -> None:
        self.set_interval(TICK, self._say_what_is_next)

    async def on_resize(self, event: events.Resize) -> None:
        self.update()

    def status(self) -> list[Run]:
        scene, people = self.scene, [player for player in self.scene.players if not player.bot]
        watching = f", {scene.watchers} watching" if scene.watchers else ""
        reach = scene.online.reach if scene.online else None
        counts = f"{len(people)} here, {sum(player.ready for player in people)} ready{watching}"
        return [*([(f"{reach}   ", _REACH_INKS[reach])] if reach else []), (counts, "")]

    def key_hints(self) -> list[KeyHint]:
        undo = KeyHint("R", "sit out", "r")
        return [undo if h.key == "r" and self.scene.is_ready else h for h in super().key_hints()]

    def update(self) -> None:
        scene, size = self.scene, self.app.size
        self.heading = scene.name or f"{scene.rules.title} · lobby"
        for line in self._chat_cursor.new(scene.chat):
            if is_wanted(line.text, self.app.settings.table_talk):
                self._story.add_chat(line)
        told, self._duels = self._duels, list(map(duel_in_words, scene.unfinished[:MOST_DUELS]))
        for news in (each for each in self._duels if each not in told):
            self._story.add(news, "accent")
        self._list_players()
        spare = size.height - FIXED_ROWS - len(scene.players)
        lines = invitation(scene, self.lifecycle, self.invite_shown, size.width, spare)
        spare -= len(lines)
        top = self.query_one("#invite", Static)
        top.update(Content("\n").join(lines))
        side = len(scene.tables) + 2 * (bool(scene.tables) + len(self._warnings()))
        spare -= max(0, side + LEAST_CHAT_ROWS - len(scene.players))
        portraits = spare >= PORTRAIT_ROWS and len(scene.players) <= MAX_SEATS
        self.query_one("#portraits").display = portraits
        top.display = bool(lines) or portraits
        top.set_class(bool(lines) and spare - PORTRAIT_ROWS * portraits >= 2, "roomy")
        tables = self.query_one("#tables")
        tables.display, tables.styles.height = bool(scene.tables), len(scene.tables) + 2
        self._say_what_is_next()
        self._announce()
        self.redraw()

    def _announce(self) -> None:
        """Come to the front for a new countdown, and show the champion when a series ends."""
        scene, countdown = self.scene, self.scene.countdown
        if countdown and countdown.ends and countdown.game_id != self._counted:
            self._counted = countdown.game_id
            self.app.ring()
            while self.app.screen is not self and self in self.app.screen_stack:
                self.app.pop_screen()  # nobody may be seated without seeing the countdown
        series = ends_a_series(scene)
        end = (series.id, series.rows) if series and series.role is not Role.ASIDE else None
        is_busy = self.chatting or countdown
        if series and end not in (None, self.lifecycle.series_end_shown) and not is_busy:
            self.lifecycle.series_end_shown = end
            self.app.push_screen(ChampionScreen(series, scene.players))

    def _list_players(self) -> None:
        scene, before = self.scene, self.listed
        self.listed = (*scene.players, *scene.absent)
        known = {player.handle or player.name for player in before if player not in scene.absent}
        arrived = [at for at, p in enumerate(scene.players) if (p.handle or p.name) not in known]
        if before and any(not scene.players[at].bot for at in arrived):
            self.app.ring()
        box = self.query_one("#members")
        box.border_title = "Who is here"
        box.border_subtitle = f"won/played {'in the series' if scene.in_series else 'tonight'}"
        cells = max(cell_len(player.name) for player in self.listed)
        entries = [self._entry(at, player, cells) for at, player in enumerate(self.listed)]
        if entries != self._entries:
            self._entries, seats = entries, self.query_one(OptionList)
            chosen = arrived[-1] if arrived and before else seats.highlighted or 0
            seats.set_options(entries)
            seats.highlighted = min(chosen, len(entries) - 1) if scene.hosting else None

    def _entry(self, index: int, player: Player, cells: int) -> Content:
        scene, here = self.scene, index < len(self.scene.players)
        won, played = player.wins, player.played
        if scene.series and scene.in_series:
            row = next((r for r in scene.series.rows if r.entrant == player.entrant), None)
            won, played = (row.won, row.played) if row else (0, 0)
        return Content.assemble(
            (" ✓ ", "bold $success") if player.ready else " · " if here else "   ",
            (player.name, f"bold ${ink_of(player.avatar)}-ink" if here else "$muted"),
            " " * (cells - cell_len(player.name)),
            f"{f'{won}/{played}' if played else '':>6}  ",
            ", ".join(room_tags(scene, index)) if here else ("not here", "$muted"),
        )

    def _say_what_is_next(self) -> None:
        if (said := self._what_is_next()) != self._said:
            self._said = said
            self.query_one("#next", Static).update(Content("\n").join(said))

    def _what_is_next(self) -> tuple[Content, ...]:
        """Return three rows. What to do comes first, since the chat input covers the last."""
        scene, step = self.scene, Content.styled(*self._next_step())
        plan = Content.assemble(("Next: ", "$muted"), (plan_in_words(scene), "bold"))
        if not (series := scene.series if scene.in_series else None):
            return step, plan, Content.styled(terms_in_words(scene.terms), "$muted")
        situation, remedy = series_advice(scene, _WAYS)
        now = Content.assemble(("Now: ", "$muted"), (plan_in_words(series), "bold"))
        standing = Content(series_in_words(series))
        if scene.countdown:
            return step, now if scene.plays_series else plan, standing
        if series.role is Role.OUTSIDE or (scene.can_lead and scene.can_start):
            return step, plan, Content(f"{situation} {remedy}") if scene.plays_series else standing
        return Content.styled(situation, "bold $accent"), Content(remedy) or now, standing

    def _next_step(self) -> tuple[str, str]:
        scene, countdown = self.scene, self.scene.countdown
        if countdown:
            left = math.ceil(countdown.ends - monotonic()) if countdown.ends else 0
            when = f"Starting in {left}" if left > 0 else "Starting"
            return f" {when}: {listed(countdown.names)} ", "bold reverse $accent"
        if scene.host is None:
            left = math.ceil((scene.hostless_until or 0) - monotonic())
            if scene.can_take_over:
                return "Nobody is the host. Press H to take the job.", "bold $warning"
            soon = f" In {left} s anyone can take the job." if left > 0 else ""
            return f"Looking for the host.{soon}", "bold $warning"
        return self._advice(scene.players[scene.host].name), "bold $accent"

    def _advice(self, host: str) -> str:
        scene = self.scene
        watch = " Press W to watch." if scene.tables else ""
        at_their_table = {table.game_id for table in scene.tables}
        for duel in own_duels(scene):
            if duel.game_id in at_their_table:
                return f"{opponent(duel)} is back at your unfinished game. Press U to play on."
            if duel.debtor == duel.you:
                return f"You owe {opponent(duel)} a move. Press U to play on."
        if sitting_out := on_sitting_out(scene):
            return sitting_out
        if scene.hosting and (too_few := on_too_few_seats(scene)):
            return f"{too_few} Press E for a round robin."
        if scene.is_member and not scene.is_ready and not scene.can_start:
            return f"Press R when you are ready to play.{watch}"
        if scene.starts_when_full:
            who = waiting_for_readiness(scene) if scene.is_member else ""
            return f"The game starts when {scene.capacity} are ready.{watch or f' {who}'}".strip()
        if not scene.hosting:
            return f"Waiting for {host} to start the game.{watch}"
        if scene.can_start:
            return f"Press S to start: {listed(scene.next_up)}."
        if sum(not player.bot for player in scene.players) == 1:
            return "Waiting for friends. Press B to add a bot."
        is_short = len(scene.next_up) < scene.rules.seat_counts[0]
        return (is_short and waiting_for_readiness(scene)) or str(scene.objection or "")

    def _warnings(self) -> list[str]:
        scene = self.scene
        warnings = [*filter(None, [scene.notice, relay_trouble(scene)]), *cautions(scene)]
        return list(map(self.lifecycle.hide_paths, map(say, warnings)))

    def _draw_portraits(self, canvas: Canvas) -> None:
        """Draw a monster for each player who is here, and a faint one for each free seat."""
        players = self.scene.players[:MAX_SEATS]
        seats = max(min(self.scene.capacity, MOST_FREE_SEATS), len(players))
        size = Size(min(canvas.region.width // seats, 13), PORTRAIT_ROWS)
        for seat, place in enumerate(spread(canvas.region, seats, size)):
            if seat < len(players):
                player = players[seat]
                draw_face(canvas, place, player.avatar, Mood.PLEASED if player.ready else Mood.CALM)
                name, ink = fit(player.name, size.width - 1), f"bold {ink_of(player.avatar)}"
            else:
                draw_monster(canvas, place, seat, "faint", False)
                name, ink = "free", "faint"
            canvas.centre(place, 4, name, ink)

    def _draw_tables(self, canvas: Canvas) -> None:
        for y, table in enumerate(self.scene.tables):
            names = (" v " if len(table.names) == 2 else ", ").join(table.names)
            canvas.write(0, y, fit(names, canvas.region.width))
        canvas.clickable(canvas.region, "w")

    def _draw_chat(self, canvas: Canvas) -> None:
        whole = canvas.region
        rows = [row for warning in self._warnings() for row in wrap(warning, whole.width)]
        most = whole.height - (min(LEAST_CHAT_ROWS, whole.height // 2) if self.scene.chat else 1)
        if len(rows) > most:
            rows[max(most - 1, 0) :] = ["! More under ? help"]
        top, rest = whole.split_horizontal(min(len(rows), whole.height))
        for y, row in enumerate(rows[: top.height]):
            canvas.write(0, y, row, "bad")
        if self.scene.chat or self._duels:
            self._story.draw(canvas, rest)
        elif self.allows("chat"):
            canvas.write(0, rest.y, "Press T to say hello.", "muted")
        canvas.clickable(whole, "t")
