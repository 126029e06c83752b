"""A table in sentences, for a front end with no board: all of it, or what has changed."""

from collections.abc import Iterator

from netcore.client.scenes import Player, Presence, TableScene
from netcore.formats.report import Report, Status
from netcore.games.needs import Choose, Manner
from tui.language import _, ngettext, say, sentences
from tui.present.people import cautions, marked_names
from tui.present.series import STOP_TO_FORFEIT, waits_in_words
from tui.present.table import words
from tui.present.table.details import identifiers
from tui.present.table.presenter import TablePresenter, TableShown
from tui.present.table.result import ResultPresenter
from tui.present.talk.remarks import BotRemarks
from tui.present.times import duration
from tui.present.verdict import status_word

MAX_CATCHING_UP = 20  # events told to someone who arrives in mid-game


class TableNews:
    """Remembers what the player has been told of one table, so that each scene adds what is new."""

    def __init__(self, presenter: TablePresenter, *, for_a_script: bool = False) -> None:
        self.presenter, self._for_a_script = presenter, for_a_script
        self._bot_remarks = BotRemarks.at(presenter.scene, presenter.game.reactions)
        self._last: TableScene | None = None
        self._said: set[str] = set()  # what is said once a game
        self._described: tuple[str, ...] = ()

    def changes(self, *, remarks: bool) -> Iterator[str]:
        """Yield what has happened since the last call, with or without the bots' `remarks`."""
        last, scene, shown = self._last, self.presenter.scene, self.presenter.present()
        self._last, history = scene, scene.view.history
        told = len(last.view.history) if last else max(0, len(history) - MAX_CATCHING_UP)
        if not last:
            yield from self._opening(shown, is_under_way=told > 0)
        if scene.progress and not history:
            yield from self._once(_("Shuffling and dealing..."))
        if scene.check_words and not scene.solo:
            yield from self._once(words.on_check_words(scene.check_words))
            yield from self._once(words.on_using_check_words())
        voice = self.presenter.game.voice
        yield from (say(text) for event in history[told:] if (text := event.tell(voice)))
        for bot, remark in self._bot_remarks.follow(history):
            if remarks:
                yield chat_from(scene.names[bot], say(remark))
        for line in (words.on_the_audience, _waiting_for):
            if line(scene) and not (last and line(scene) == line(last)):
                yield line(scene)
        yield from self._on_the_players(last, shown)
        yield from self._on_the_pause(last, shown)
        if result := self.presenter.result:
            yield from self._on_the_result(result, is_new=not (last and last.ending))
        elif (series := scene.series) and series.can_forfeit:
            yield from self._once(sentences(waits_in_words(series.waits), say(STOP_TO_FORFEIT)))

    def before_the_question(self) -> list[str]:
        """Return what has changed on the table, if the player needs that for the open question."""
        game = self.presenter.game
        if not (game.topic and game.describes(game.topic)):
            return []
        known, self._described = self._described, self._description()
        return ["", *(line for line in self._described if line not in known)]

    def with_time_left(self, question: str) -> str:
        """Add the time that is left to the first question of a move, if that is limited."""
        ask, shown = self.presenter.game.position.ask, self.presenter.present()
        if not (ask and ask.deadline) or shown.dilemma or shown.offers("again"):
            return question
        return f"{question} ({self._time_until(ask.deadline)})"

    def on_a_missed_race(self, next_scene: TableScene) -> list[str]:
        """Say so if the time in a race has run out. A late turn is an event of the game."""
        game = self.presenter.game
        ask, next_ask = game.position.ask, next_scene.ask
        if not (ask and ask.deadline and game.is_racing) or self.presenter.now() < ask.deadline:
            return []
        return [] if next_ask and next_ask.step == ask.step else [_("Time is up: you pass.")]

    def overview(self) -> Iterator[str]:
        """Describe everything that a sighted player could take in at a glance."""
        if result := self.presenter.result:
            yield from _result_in_words(result, self._for_a_script)
        else:
            yield from filter(None, (*self._description(), _waiting_for(self.presenter.scene)))

    def _description(self) -> tuple[str, ...]:
        return self.presenter.present().board.description

    def _opening(self, shown: TableShown, is_under_way: bool) -> Iterator[str]:
        scene, how = self.presenter.scene, self.presenter.how
        yield ""
        names = marked_names(scene.players, scene.view.seat)
        yield _("{game}, with {players}.", game=shown.title, players=names)
        yield from (_("Note: {warning}", warning=text) for text in cautions(scene.players))
        yield from words.newcomers_at(scene)
        if help := shown.action("help"):
            yield _("{press} for the commands.", press=how(help))
        if (room := shown.action("room")) and scene.view.seat is None:
            yield _("{press} to stop watching.", press=how(room))
        if is_under_way:
            yield _("The game is under way. Lately:")

    def _on_the_players(self, last: TableScene | None, shown: TableShown) -> Iterator[str]:
        scene = self.presenter.scene
        for seat, player in enumerate(scene.players):
            old, is_you = last.players[seat] if last else None, seat == scene.view.seat
            was = old.presence if old else Presence.HERE
            if player.presence is not was and not (is_you or player.bot):
                yield self._presence(player, shown)
            if player.stand_in != bool(old and old.stand_in) and not scene.ending:
                yield _stand_in(player, is_you)

    def _presence(self, player: Player, shown: TableShown) -> str:
        match player.presence:
            case Presence.HERE:
                return _("{name} is back.", name=player.name)
            case Presence.AWAY if player.waited_until and (wait := shown.action("wait")):
                return sentences(
                    words.on_absence(player),
                    _("The table waits {time} more.", time=self._time_until(player.waited_until)),
                    _("{press} to wait longer.", press=self.presenter.how(wait)),
                )
            case Presence.AWAY:
                return words.on_absence(player)
            case Presence.LEFT:
                return _("{name} has left.", name=player.name)
        return _("{name} was removed.", name=player.name)

    def _on_the_pause(self, last: TableScene | None, shown: TableShown) -> Iterator[str]:
        scene = self.presenter.scene
        if (news := words.on_pause(scene)) == (words.on_pause(last) if last else ""):
            return
        if scene.pause:
            if until := scene.pause.until:
                ends = _("It ends in {time} at the latest.", time=self._time_until(until))
                news = sentences(news, ends)
            if scene.has_paused and (pause := shown.action("pause")):
                news = sentences(news, _("{press} to play on.", press=self.presenter.how(pause)))
            yield news
        elif not scene.ending:
            yield _("The pause is over.")

    def _on_the_result(self, result: ResultPresenter, is_new: bool) -> Iterator[str]:
        if is_new:
            yield from _result_in_words(result, self._for_a_script)
            if result.ending.log and not result.owner.guest:  # theirs is on someone else's disk
                yield _("The signed log is {path}", path=result.ending.log)
        if next_game := result.present().next_game:
            yield from self._once(next_game)

    def _once(self, line: str) -> Iterator[str]:
        if line not in self._said:
            self._said.add(line)
            yield line

    def _time_until(self, moment: float) -> str:
        return duration(max(moment - self.presenter.now(), 1))


def chat_from(name: str, text: str) -> str:
    """Return a line of chat, which its start keeps from passing for an event or a choice."""
    return _("Chat from {name}: {text}", name=name, text=text)


def what_now() -> tuple[str, dict[str, str]]:
    """Return the question after a game, and a label for each action that may answer it."""
    return _("What now?"), {
        "leave": _("Leave"),
        "rematch": _("Rematch"),
        "replay": _("Hear the replay, with the cards open"),
        "room": _("Back to the room; Enter alone does this"),
        "review": _("Review your choices"),
    }


def _stand_in(player: Player, is_you: bool) -> str:
    if player.stand_in and is_you:
        return _("A bot plays for you until you press Enter.")
    if player.stand_in:
        return _("A bot plays for {names}.", names=player.name)
    return _("You play on.") if is_you else _("{name} plays on.", name=player.name)


def _waiting_for(scene: TableScene) -> str:
    need = scene.view.game.need
    if not (scene.choosing and isinstance(need, Choose) and need.manner is Manner.TURN):
        return ""
    player = scene.players[need.seats[0]]
    return "" if player.bot or scene.view.prompt else _("Waiting for {names}.", names=player.name)


def _result_in_words(result: ResultPresenter, for_a_script: bool) -> Iterator[str]:
    shown = result.present()
    yield ""
    yield sentences(_("Game over."), shown.headline, shown.detail)
    yield from (player.in_words for player in shown.players)
    for each in (player for player in shown.players if player.award):
        yield _(
            "Award for {name}: {title}; {reason}.",
            name=each.name,
            title=each.award,
            reason=each.reason,
        )
    yield _exact_verdict(result.ending.report) if for_a_script else shown.verdict.text
    yield from identifiers(result.scene, result.ending)


def _exact_verdict(report: Report) -> str:
    if report.status is Status.FINISHED:
        return ngettext("All {count} step verified.", "All {count} steps verified.", report.steps)
    return _("The log verifies as {status}.", status=status_word(report.status))
