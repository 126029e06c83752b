"""Compares all that a phone was sent with what the host's log says that its seat had been shown.

It goes by the events of docs/reference/events.md, and so by nothing that makes a View. A message
is dated by the next question that its seat was asked, and counts as sent just before that.
"""

from collections import Counter
from math import inf

from netcore.games.boo import cards as boo_cards
from netcore.games.terrible.cards import NAMES, Kind
from tui.games.boo.cards import ink, picture
from tui.games.terrible import words
from tui.games.terrible.art import SPRITES
from tui.language import say
from tui.present.art import MONSTERS

_BOO_LOOKS = {(MONSTERS[picture(at)], ink(at)): name for at, name in enumerate(boo_cards.NAMES)}


class BooOracle:
    """Which cards of Monster Boo a seat had seen."""

    names = boo_cards.NAMES
    rules = ("A Fairy cannot head a pile",)  # words that have a card's name, and tell of no card

    def __init__(self, events, seat):
        self.events, self.seat = events, seat

    def seen(self, before):
        """The names of those that it was shown before this step."""
        earlier = (event for event in self.events if event.get("step", inf) < before)
        return {name for event in earlier for name in self.shown_by(event)}

    def shown_by(self, event):
        match event:
            case {"event": "deal", "heads": cards}:
                return cards
            case {"event": "draw", "seat": self.seat, "cards": cards}:
                return cards
            case {"event": "reveal" | "head" | "restore", "card": card}:
                return [card]
            case {"event": "fairies", "card": card}:
                return [card, "Fairy"]
        return []

    def drawn_as(self, sprite, colour):
        return _BOO_LOOKS[tuple(sprite), colour]


class DuelOracle(BooOracle):
    """Which cards of Terrible Monster a seat had seen, or had heard named."""

    names = NAMES
    rules = (
        "Next: Terrible Monster",  # the game, in the room
        *map(words.card_text, Kind),
        *map(say, (*words._CAUTIONS.values(), *words._REFUSALS.values())),
    )
    _SWAPPED = frozenset(NAMES[:2])

    def seen(self, before):
        seen = super().seen(before)
        for event, then in zip(self.events, self.events[1:], strict=False):
            if event["event"] == "seek" and event["seat"] == self.seat and event["step"] <= before:
                seen |= {event["card"], *then.get("deck", ())}  # it chose from the whole deck
        return seen

    def shown_by(self, event):
        match event:
            case {"event": "deal", "hands": hands}:
                return hands[self.seat]
            case {"event": "draw" | "peek" | "seek", "seat": seat} if seat != self.seat:
                return []
            case {"event": "transform"}:
                return self._SWAPPED
        return event.get("cards", [event["card"]] if "card" in event else [])

    def drawn_as(self, sprite, colour):
        return next(kind.printed for kind in Kind if SPRITES[kind] == tuple(sprite))


def leaks(messages, events, name):
    """Return each card that a player was sent too soon, and a count of all that they were sent."""
    table = events[0]
    seat = [player["name"] for player in table["players"]].index(name)
    oracle = {"boo": BooOracle, "terrible": DuelOracle}[table["game"]](events, seat)
    asked = set(filter(None, map(step_asked, messages)))
    named = (each["step"] for each in events if each["event"] == "divine" and each["seat"] == seat)
    guesses = {max(step for step in asked if step <= answered) for answered in named}
    found, counts, before = set(), Counter(), inf
    for message in reversed(_until_the_keys_are_shown(messages)):
        before = step_asked(message) or before
        seen = oracle.seen(before)
        if step_asked(message) in guesses:
            message = _without_the_cards_to_guess(message, set(oracle.names) - seen)
        for how, card in _cards_in(message, oracle):
            counts[how] += 1
            if card not in seen:
                found.add((card, how, before))
    return sorted(found), counts


def _tables_in(message):
    return [screen["shown"] for screen in message.get("screens", ()) if screen["kind"] == "table"]


def _until_the_keys_are_shown(messages):
    """Everyone can open every card of a game that has its result."""
    for at, message in enumerate(messages):
        if any(action["id"] == "result" for t in _tables_in(message) for action in t["actions"]):
            return messages[:at]
    raise AssertionError("the phone never saw the game end")


def step_asked(message):
    steps = (table["step"].rpartition(":")[2] for table in _tables_in(message))
    return next((int(step) for step in steps if step.isdigit()), None)


def _without_the_cards_to_guess(message, unseen):
    """Divination offers cards by name, which tells nothing so long as it offers every one."""
    (table,) = _tables_in(message)
    zones = {zone["id"]: zone for zone in table["board"]["zones"]}
    assert unseen <= {card["name"] for card in zones["options"]["cards"]}
    others = [zone for id, zone in zones.items() if id not in ("options", "middle")]
    return [others, table["board"]["story"], table["notices"]]


def _cards_in(message, oracle):
    """Yield each card that is anywhere in a message, with how it is given."""
    texts, pending = set(), [("", message)]
    for key, value in pending:
        if isinstance(value, str) and (key, value) != ("title", "Terrible Monster"):
            texts.add(value)
        elif isinstance(value, list):
            pending += ((key, inner) for inner in value)
        elif isinstance(value, dict):
            pending += value.items()
            texts.add(" ".join(trait["text"] for trait in value.get("traits", ())))
            faces = [value.get("face"), *map(int, filter(str.isdigit, value))]
            yield from (("face", oracle.names[face]) for face in faces if isinstance(face, int))
            if "sprite" in value:
                yield "art", oracle.drawn_as(value["sprite"], value["ink"])
    text = "\n".join(texts)
    for rule in oracle.rules:
        text = text.replace(rule, "")
    yield from (("text", name) for name in oracle.names if name in text)
