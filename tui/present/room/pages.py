"""The pages that a room opens: its score, the end of a series, and the details."""

from collections.abc import Iterator
from dataclasses import dataclass

from netcore.avatars import Avatar, by_name
from netcore.client.scenes import RoomScene, SeriesScore
from tui.language import _, ngettext, pgettext
from tui.present.data import Line, Presentation, Tone
from tui.present.keys import back_keys
from tui.present.online import reach_in_words
from tui.present.people import player_details
from tui.present.presenter import ActionList, Close, Presenter
from tui.present.room.chat import warnings
from tui.present.room.offer import RoomOffer
from tui.present.score import (
    ScoreLine,
    ScoreSection,
    duels_section,
    played_heading,
    rivals_section,
    standings_section,
    won_heading,
)
from tui.present.series import on_disputes, series_in_words
from tui.present.terms import format_in_words, grace_in_words, terms_in_words
from tui.present.text import TextPresenter, TextShown
from tui.present.waiting import online_notice


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoreShown(Presentation):
    """A room's score."""

    sections: tuple[ScoreSection, ...]


class ScorePresenter(Presenter[ScoreShown]):
    """Presents a room's score: head to head, in the series, tonight and of all time."""

    def __init__(self, scene: RoomScene) -> None:
        title = _("{room} · score", room=scene.name or "")
        self._shown = ScoreShown(title=title, sections=tuple(_sections(scene)))

    def build(self, actions: ActionList) -> ScoreShown:
        actions.add("back", _("back"), Close, *back_keys(), "enter")
        return self._shown


def _sections(scene: RoomScene) -> Iterator[ScoreSection]:
    tonight, all_time = scene.tonight, scene.all_time
    people = (*scene.absent, *scene.players)
    if all_time.rivals:
        yield rivals_section(all_time.rivals, people)
    if scene.unfinished:
        yield duels_section(scene.unfinished)
    if series := scene.series:
        title = _("Series: {kind}", kind=format_in_words(series.format))
        lines, told = (Line(series_in_words(series)),), tuple(series_sentences(series))
        rows = _ranked(scene, series)
        yield ScoreSection(title, (played_heading(), won_heading()), rows, lines, told)
    title = ngettext("Tonight, {count} game", "Tonight, {count} games", tonight.games)
    yield standings_section(title, tonight.rows, scene.newcomers, people)
    if all_time.games != tonight.games:
        title = ngettext("All time, {count} game", "All time, {count} games", all_time.games)
        yield standings_section(title, all_time.rows, scene.newcomers, people)
    notes = [on_disputes(all_time.disputed), _("Only games between two or more members count.")]
    if scene.arriving:
        arriving = ngettext(
            "The result of {count} more game is on its way.",
            "The results of {count} more games are on their way.",
            scene.arriving,
        )
        notes.insert(0, arriving)
    told = tuple(filter(None, notes))
    yield ScoreSection("", lines=tuple(Line(note, Tone.QUIET) for note in told), sentences=told)


def _ranked(scene: RoomScene, series: SeriesScore) -> tuple[ScoreLine, ...]:
    avatars = {player.entrant: player.avatar for player in (*scene.absent, *scene.players)}
    return tuple(
        ScoreLine(
            f"{row.rank:>2}  {row.name}",
            (row.played, row.won),
            own=row.entrant == series.you,
            avatar=avatars.get(row.entrant),
        )
        for row in series.rows
    )


def series_sentences(series: SeriesScore) -> Iterator[str]:
    yield series_in_words(series)
    if series.over or any(row.played for row in series.rows):
        rows = (
            _("{name} {won} of {played}", name=row.name, won=row.won, played=row.played)
            for row in series.rows
        )
        yield _("Standings: {rows}.", rows=tuple(rows))


@dataclass(frozen=True, slots=True, kw_only=True)
class ChampionShown(Presentation):
    """The end of a series."""

    headline: Line
    winners: tuple[Avatar, ...]  # none, if it has ended early
    standings: ScoreSection


class ChampionPresenter(Presenter[ChampionShown]):
    """Presents the winners and the final standings of a series."""

    def __init__(self, scene: RoomScene, series: SeriesScore) -> None:
        avatars = {player.entrant: player.avatar for player in scene.players}
        winners = series.leaders if series.complete else ()
        is_ours = any(row.entrant == series.you for row in winners)
        self._shown = ChampionShown(
            title=_("The end of the series"),
            headline=Line(series_in_words(series), Tone.GOOD if is_ours else Tone.NOTABLE),
            winners=tuple(avatars.get(row.entrant) or by_name([row.name])[0] for row in winners),
            standings=ScoreSection("", (played_heading(), won_heading()), _ranked(scene, series)),
        )

    def build(self, actions: ActionList) -> ChampionShown:
        actions.add("back", _("back to the room"), Close, "enter", *back_keys())
        return self._shown


def details_page(offer: RoomOffer) -> TextPresenter:
    """Return what few people need: everyone's key and link, every warning, and who is contacted."""
    scene = offer.scene
    lines = [*map(Line, _people(scene))]
    notes = (_("Note: {warning}", warning=text) for text in warnings(offer.owner, scene))
    lines += (Line(note, Tone.BAD) for note in notes)
    if scene.online:
        reach = [] if scene.online.trouble else [reach_in_words(scene.online)]  # that is a warning
        lines += map(Line, (*reach, online_notice(scene.online.relays)))
    lines += (Line(words(scene.terms), Tone.QUIET) for words in (terms_in_words, grace_in_words))
    return TextPresenter(TextShown(title=_("Details"), lines=tuple(lines)))


def _people(scene: RoomScene) -> Iterator[str]:
    for at, player in enumerate(scene.players):
        who_it_is, *details = player_details(player)
        tags = [
            *[pgettext("tag", "you")] * (at == scene.you),
            who_it_is,
            *[pgettext("tag", "host")] * (at == scene.host),
            *[pgettext("tag", "ready")] * (player.ready and not player.bot),
            *details,
        ]
        yield _("Number {n}: {name} ({tags}).", n=at + 1, name=player.name, tags=", ".join(tags))
    if scene.absent:
        yield _("Not here: {names}.", names=tuple(player.name for player in scene.absent))
