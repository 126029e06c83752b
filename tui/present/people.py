"""People in words: lists of them, who is new, and whom a player should think twice about."""

from collections.abc import Sequence

from netcore.client.scenes import BY_YOU, Player, Quality
from netcore.storage.friends import Acquaintance
from tui.language import _, ngettext, pgettext

MAX_NAMED = 3  # people in one sentence


def some_of(names: Sequence[str]) -> tuple[str, ...]:
    """Return the names, or the first few and how many others there are, to fill a place."""
    if len(names) <= MAX_NAMED:
        return tuple(names)
    named, rest = names[: MAX_NAMED - 1], len(names) - MAX_NAMED + 1
    return (*named, ngettext("{count} other", "{count} others", rest))


def marked_name(name: str, *, bot: bool = False, you: bool = False) -> str:
    if you:
        return _("{name} (you)", name=name)
    return _("{name} (bot)", name=name) if bot else name


def marked_names(players: Sequence[Player], you: int | None) -> tuple[str, ...]:
    return tuple(marked_name(p.name, bot=p.bot, you=at == you) for at, p in enumerate(players))


def as_new(let_in_by: str) -> str:
    """Return the tags of someone whom the player has not played with."""
    new = pgettext("tag", "new")
    return f"{new}, {let_in_tag(let_in_by)}" if let_in_by else new


def guest_tag() -> str:
    # Translators: Someone who plays on the host's machine, by phone or by SSH. 12 letters at most.
    return pgettext("tag", "guest")


def let_in_tag(by: str) -> str:
    return _("let in by you") if by == BY_YOU else _("let in by {name}", name=by)


def on_newcomer(player: Player) -> str:
    if player.let_in_by == BY_YOU:
        return _("{name} is new, let in by you.", name=player.name)
    if player.let_in_by:
        return _("{name} is new, let in by {other}.", name=player.name, other=player.let_in_by)
    return _("{name} is new.", name=player.name)


def cautions(players: Sequence[Player]) -> list[str]:
    """Return the warnings that everyone must be given about whom they are trusting.

    One sentence names all whom it is true of, so that no warning pushes another out of sight.
    """
    warnings = []
    for host in dict.fromkeys(player.kept_by for player in players if player.kept_by):
        guests = tuple(player.name for player in players if player.kept_by == host)
        others = {player.name for player in players if not player.bot} - {*guests, host}
        kept = ngettext(
            "{names} is a guest on {host}'s machine, which knows their cards.",
            "{names} are guests on {host}'s machine, which knows their cards.",
            len(guests),
            names=guests,
            host=host,
        )
        if len(guests) > MAX_NAMED and not others:  # a family with phones
            kept = _(
                "Everyone but {host} is a guest on {host}'s machine, which knows their cards.",
                host=host,
            )
        warnings.append(kept)
    if doubted := tuple(p.name for p in players if p.acquaintance is Acquaintance.NEW_KEY):
        new_key = ngettext(
            "{names} has a new key. Ask whether it is really them.",
            "{names} have new keys. Ask whether it is really them.",
            len(doubted),
            names=doubted,
        )
        warnings.append(new_key)
    return warnings


def link_in_words(link: Quality) -> str:
    """Describe a link, for someone who has asked for the details."""
    if not link.delay:
        return pgettext("link", "direct") if link.direct else pgettext("link", "relayed")
    if link.direct:
        return _("direct {delay} ms", delay=link.delay)
    return _("relayed {delay} ms", delay=link.delay)


def player_details(player: Player) -> list[str]:
    """Return the tags that tell everything about a player, for someone who has asked."""
    wins = [ngettext("{count} win", "{count} wins", player.wins)] if player.wins else []
    if player.bot:
        return [pgettext("tag", "bot"), *wins]
    key = _("key {fingerprint}", fingerprint=player.fingerprint)
    tags = [guest_tag() if player.kept_by else key]
    if player.acquaintance is Acquaintance.FRIEND:
        tags.append(pgettext("tag", "a friend"))
    if player.let_in_by is not None:
        tags.append(as_new(player.let_in_by))
    if player.blocked:
        tags.append(pgettext("tag", "blocked"))
    link = [link_in_words(player.link)] if player.link and not player.kept_by else []
    return [*tags, *wins, *link]
