"""The duel in sentences: its cards, its table, its questions and its moves."""

from netcore.games.base import Voice
from netcore.games.needs import Choose, Faces, Move, Seat
from netcore.games.terrible import FaceUp, Kind, Phase, TerribleMonster, moves
from netcore.games.terrible.events import Hurt, holds
from netcore.games.terrible.state import (
    BREAK_COST,
    COUNTER_COST,
    HAND_LIMIT,
    SEATS,
    Caution,
    Refusal,
)
from netcore.phrases import Phrase, phrase, phrase_in, plural
from tui.language import _, ngettext, pgettext, say
from tui.present.game import COUNT
from tui.present.keys import key_name

DEALING = (Phase.OPEN, Phase.SHUFFLE, Phase.DEAL)
DISCARDS = "discards"  # the id of the action that lists them

_KEYS: dict[str, Phrase | str] = {
    "rock": phrase_in("key on duel: rock", "r"),
    "paper": phrase_in("key on duel: paper", "p"),
    "scissors": phrase_in("key on duel: scissors", "s"),
    moves.COUNTER: phrase_in("key on duel: counter", "c"),
    moves.BREAK: phrase_in("key on duel: break", "b"),
    moves.END: phrase_in("key on duel: end your turn", "e"),
    DISCARDS: phrase_in("key on duel: discards", "d"),
    COUNT: phrase_in("key on duel: all cards", "a"),
    moves.PASS: "space",
}
_CARD_TEXTS = {
    # Translators: what a card of the duel does. Keep each short: up to 50 letters show best.
    Kind.TERRIBLE_MONSTER: phrase("Needs a spell to enter play. Deals 4 as your turn starts."),
    Kind.CUTE_BEAST: phrase("Deals 1 as your turn starts."),
    Kind.MIRROR_WALL: phrase("Sends their damage back, except Terrible Monster's."),
    Kind.FIREBALL: phrase("Deal 2 damage."),
    Kind.SUMMONS: phrase("Put a monster from your hand into play."),
    Kind.REVIVE: phrase("Put a discarded monster into play for you."),
    Kind.TRANSFORM: phrase("Terrible Monster and Cute Beast swap places."),
    Kind.BANISH: phrase("Discard a monster in play."),
    Kind.QUICK_STUDY: phrase("Draw 2, discard 2. Gain 1 play."),
    Kind.DEEP_STUDY: phrase("Draw 3, discard 2."),
    Kind.SALVAGE: phrase("Take a card from the discard pile."),
    Kind.SEEK: phrase("Take any card from the deck, in secret."),
    Kind.SABOTAGE: phrase("See their hand and discard one card of it."),
    Kind.DIVINATION: phrase("Name a card. If they hold it, take it."),
    Kind.HASTE: phrase("Gain 2 plays."),
    Kind.WARD: phrase("Take a chip from the stock."),
}
_CAUTIONS = {
    Caution.REFLECTED: phrase("Their Mirror Wall would turn its damage on you."),
    Caution.NO_MONSTER_DISCARDED: phrase("There is no monster in the discard pile."),
    Caution.ONLY_OWN_MONSTERS: phrase("Only your own monsters are in play."),
    Caution.NO_MONSTER_IN_PLAY: phrase("No monster is in play."),
    Caution.NO_DISCARDS: phrase("The discard pile is empty."),
    Caution.NO_DECK: phrase("The deck is empty."),
    Caution.NO_HAND: phrase("Their hand is empty."),
    Caution.NO_STOCK: phrase("The stock is empty."),
}
_REFUSALS = {
    Refusal.NEEDS_A_SPELL: phrase(
        "Terrible Monster cannot be played. Use Summons, Revive or Transform."
    ),
    Refusal.GAME_OVER: phrase("The game is over."),
    Refusal.NOT_YOUR_TURN: phrase("It is not your turn yet."),
    Refusal.CARD_PENDING: phrase("Wait until the card in the middle is done."),
    Refusal.TURN_OVER: phrase("Your turn is over."),
    Refusal.DRAW_FIRST: phrase("Wait a moment: you draw a card first."),
}
_QUESTIONS = {
    Phase.THROW: phrase("Rock, paper or scissors? The winner starts."),
    Phase.SUMMON: phrase("Choose a monster from your hand to put into play."),
    Phase.REVIVE: phrase("Choose a monster to revive."),
    Phase.BANISH: phrase("Choose a monster to banish."),
    Phase.SALVAGE: phrase("Choose a card to take from the discard pile."),
    Phase.SEEK: phrase("Choose a card to take from the deck."),
}


def card_text(kind: Kind) -> str:
    return say(_CARD_TEXTS[kind])


def caution(game: TerribleMonster, kind: Kind) -> str | None:
    """Say why this card would be wasted or would backfire, if it were played now."""
    return say(_CAUTIONS[why]) if (why := game.caution(game.turn, kind)) else None


def why_not(game: TerribleMonster, seat: Seat, kind: Kind) -> str | None:
    return say(_REFUSALS[why]) if (why := game.why_not(seat, kind)) else None


def danger(game: TerribleMonster, you: Seat | None) -> str | None:
    """Say what will end the game for `you` within two turn starts, if anything will."""
    if you is None or game.outcome or not (blow := game.fatal_blow(you)):
        return None
    if game.owner(blow.source) == you:  # their Mirror Wall turns it on you
        return _("DANGER: {card} beats you on your next turn!", card=blow.source.title)
    return _("DANGER: {card} beats you on their next turn!", card=blow.source.title)


def life(count: int) -> Phrase:
    return plural("{count} life", "{count} life", count)


def chips(count: int) -> Phrase:
    return plural("{count} chip", "{count} chips", count)


def cards(count: int) -> Phrase:
    return plural("{count} card", "{count} cards", count)


def describe(game: TerribleMonster, voice: Voice) -> list[str]:
    if game.phase in DEALING:
        return [_("The cards are being dealt.")]
    deck, stock = cards(len(game.deck)), chips(game.stock)
    return [
        *(line for seat in SEATS for line in _describe_seat(game, seat, voice)),
        _("The deck has {cards}, and the stock has {chips}.", cards=deck, chips=stock),
        _("Discarded: {cards}.", cards=_titles(game.discard)),
        *filter(None, [danger(game, voice.you)]),
    ]


def _describe_seat(game: TerribleMonster, seat: Seat, voice: Voice) -> list[str]:
    name, monsters = voice.names[seat], _titles(game.monsters[seat])
    things = (life(game.life[seat]), chips(game.chips[seat]), cards(len(game.hands[seat])))
    if seat == voice.you:
        has = _("You have {things}.", things=things)
        in_play = _("In play on your side: {cards}.", cards=monsters)
    else:
        has = _("{name} has {things}.", name=name, things=things)
        in_play = _("In play on {name}'s side: {cards}.", name=name, cards=monsters)
    known = tuple(kind.title for kind in sorted(game.hand(seat, voice.faces)))
    return [has, *[in_play] * bool(monsters), *[say(holds(voice, seat, known))] * bool(known)]


def _titles(zone: tuple[FaceUp, ...]) -> tuple[Phrase, ...]:
    return tuple(laid.kind.title for laid in zone)


def question(game: TerribleMonster, voice: Voice) -> str:
    match game.phase, game.casting, game.need:
        case Phase.PLAY, _, _:
            return ngettext(
                "Play a card or end your turn: {count} play left.",
                "Play a card or end your turn: {count} plays left.",
                game.plays_left,
            )
        case Phase.COUNTER, (_, kind), _:
            return _(
                "{name} plays {card}. Counter it for {chips}?",
                name=voice.names[game.turn],
                card=kind.title,
                chips=chips(COUNTER_COST),
            )
        case Phase.BREAK, (_, kind), _:
            card, cost = kind.title, chips(BREAK_COST)
            return _("{card} is countered. Break through for {chips}?", card=card, chips=cost)
        case Phase.DISCARD, casting, Choose(offers=(offer,)) if offer.pick:
            return _on_discarding(offer.pick.count, casting)
        case Phase.SABOTAGE, _, _:
            return _("Choose a card for {name} to discard.", name=voice.names[game.opponent])
        case Phase.DIVINE, _, _:
            return _("Name a card to take from {name}'s hand.", name=voice.names[game.opponent])
    return say(_QUESTIONS.get(game.phase, ""))


def _on_discarding(count: int, study: FaceUp | None) -> str:
    if study:
        return ngettext(
            "Discard {count} card for {card}.",
            "Discard {count} cards for {card}.",
            count,
            card=study.kind.title,
        )
    return ngettext(
        "Discard {count} card to get down to {limit}.",
        "Discard {count} cards to get down to {limit}.",
        count,
        limit=HAND_LIMIT,
    )


def waiting(game: TerribleMonster, name: str) -> str:
    """Say what the player of this name has to decide."""
    match game.phase:
        case Phase.COUNTER:
            return _("{name} is thinking about a counter.", name=name)
        case Phase.BREAK:
            return _("{name} is thinking about a break.", name=name)
        case Phase.DISCARD:
            return _("{name} is choosing what to discard.", name=name)
    return _("{name} is choosing a card.", name=name)


def final_blow(blow: Hurt, voice: Voice) -> str:
    name, card = voice.names[blow.seat], blow.source.title
    if blow.reflected and blow.seat == voice.you:
        return _("Mirror Wall turns {card} on you!", card=card)
    if blow.reflected:
        return _("Mirror Wall turns {card} on {name}!", card=card, name=name)
    if blow.seat == voice.you:
        return _("{card} finishes you!", card=card)
    return _("{card} finishes {name}!", card=card, name=name)


def key_help() -> tuple[tuple[str, str], ...]:
    counter_keys = f"{key_name(key_of(moves.COUNTER))} {key_name(key_of(moves.BREAK))}"
    return (
        ("1-9 ↑ ↓", _("Choose a card. To discard, mark each card with its number.")),
        (key_name("enter"), _("Play or take the chosen card. So does its number, pressed again.")),
        (counter_keys, _("Counter their card; break their counter.")),
        (key_name("space"), _("Let it through, or give it up. To discard: mark the chosen card.")),
        (key_name(key_of(moves.END)), _("End your turn.")),
        (key_name(key_of(DISCARDS)), _("See the discard pile.")),
        (key_name(key_of(COUNT)), _("See all 16 cards, and where you know them to be.")),
    )


def key_of(id: str) -> str:
    """Return the key of an action that takes no card."""
    return say(_KEYS[id])


def kinds_in(game: TerribleMonster, move: Move, faces: Faces) -> list[Kind]:
    """Return the cards that a move is about."""
    match move.action:
        case moves.SABOTAGE:
            return [game.kind(faces[game.hands[game.opponent][move.target]])]
        case moves.REVIVE | moves.BANISH | moves.SALVAGE | moves.DIVINE:
            return [Kind(move.target)]
    return [game.kind(faces[card]) for card in move.cards]


def label(game: TerribleMonster, move: Move, voice: Voice) -> str:
    """Name a move, and say what a card would do if it were played."""
    if move.action != moves.PLAY:
        return short_label(game, move, voice)
    (kind,) = kinds_in(game, move, voice.faces)
    return _(
        "Play {card}: {effect}", card=kind.title, effect=caution(game, kind) or card_text(kind)
    )


def short_label(game: TerribleMonster, move: Move, voice: Voice) -> str:
    """Name a move. The English is in the review's JSON, and must not change."""
    if kinds := kinds_in(game, move, voice.faces):
        return label_with(game, move.action, kinds)
    match move.action, game.phase:
        case moves.THROW, _:
            signs = (
                pgettext("move", "Rock"),
                pgettext("move", "Paper"),
                pgettext("move", "Scissors"),
            )
            return signs[move.target]
        case moves.COUNTER, _:
            return _("Counter it ({chips})", chips=chips(COUNTER_COST))
        case moves.BREAK, _:
            return _("Break the counter ({chips})", chips=chips(BREAK_COST))
        case moves.PASS, Phase.COUNTER:
            return _("Let it through")
        case moves.PASS, Phase.BREAK:
            return _("Give it up")
        case moves.PASS, _:
            return _("Summon none")
    return _("End your turn")


def label_with(game: TerribleMonster, action: str, kinds: list[Kind]) -> str:
    """Name a move that is about these cards."""
    card = kinds[0].title
    match action:
        case moves.PLAY:
            return _("Play {card}", card=card)
        case moves.DISCARD:
            return _("Discard {cards}", cards=tuple(kind.title for kind in kinds))
        case moves.SUMMON:
            return _("Summon {card}", card=card)
        case moves.REVIVE:
            return _("Revive {card}", card=card)
        case moves.SABOTAGE:
            return _("Discard their {card}", card=card)
        case moves.BANISH if game.owner(kinds[0]) == game.turn:
            return _("Banish your {card}", card=card)
        case moves.BANISH:
            return _("Banish their {card}", card=card)
        case moves.DIVINE:
            return _("Name {card}", card=card)
    return _("Take {card}", card=card)
