"""A room's score and its unfinished games, in the words that every interface uses."""

from netcore.catalog import title
from netcore.client.scenes import RoomScene
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.games.wording import counted


def score_in_words(row: ScoreRow, tag: str = "") -> str:
    silent = f", went silent in {row.silent}" if row.silent else ""
    tag = tag if row.fingerprint else "bot"
    return f"{row.name}{f' ({tag})' * bool(tag)}: won {row.won} of {row.played}{silent}."


def rival_in_words(rival: Rival) -> str:
    games = counted(rival.games, "game")
    return f"You against {rival.name}: {rival.won} to {rival.lost}, in {games}."


def duel_in_words(duel: UnfinishedDuel) -> str:
    """Say how an unfinished game stands, and who has offered to call it off."""
    return f"{title(duel.game)}{_how_it_stands(duel)}{_who_would_call_it_off(duel)}"


def own_duels(scene: RoomScene) -> list[UnfinishedDuel]:
    return [duel for duel in scene.unfinished if duel.you is not None]


def opponent(duel: UnfinishedDuel) -> str:
    """Name the other player in one of the player's own unfinished games."""
    return duel.names[1 - (duel.you or 0)]


def on_uncounted(scene: RoomScene) -> str:
    """Say how many games the score leaves out, because their logs are missing or disagree."""
    arriving, disputed = scene.arriving, scene.all_time.disputed
    return " ".join(
        [f"The logs of {counted(arriving, 'more game')} are on their way."] * bool(arriving)
        + [f"{counted(disputed, 'game')} disputed: the logs disagree."] * bool(disputed)
    )


def _how_it_stands(duel: UnfinishedDuel) -> str:
    if duel.debtor is None:
        return f" with {opponent(duel)} is unfinished."
    debtor, other = duel.names[duel.debtor], duel.names[1 - duel.debtor]
    if duel.you == duel.debtor:
        when = "counts" if duel.counted else "will count"
        return f": you owe {other} a move. It {when} as your loss until you play on."
    if duel.you is None:
        win = f" It is {other}'s win, unless {debtor} comes back." if duel.counted else ""
        return f": a move is owed by {debtor} to {other}.{win}"
    if duel.counted:
        return f": your win, unless {debtor} comes back."
    return f": a move is owed by {debtor}. It will be your win, unless they come back."


def _who_would_call_it_off(duel: UnfinishedDuel) -> str:
    if duel.you is None or not duel.calling_off:
        return ""
    who = "You have" if duel.you in duel.calling_off else f"{opponent(duel)} has"
    return f" {who} offered to call it off."
