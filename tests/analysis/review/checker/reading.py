"""Reading a reason as a player would: a sentence at a time, each held against the position.

Nothing in this folder imports the review. What a move does is found by playing it out.
"""

import re
from random import Random

from netcore.games.open_dealer import OpenDealer

FALSE, UNKNOWN = "false", "not understood"


class Language:
    """The sentences that a reader understands, each with the test of its truth.

    In a pattern, `<slot>` stands for one of `slots`: a regular expression, and what to make of the
    text that it matches. The test is given those values in order.
    """

    def __init__(self, **slots):
        self.slots = {"n": (r"\d+", int), **slots}
        self.claims = []

    def says(self, *patterns):
        def learn(test):
            for pattern in patterns:
                readers = [self.slots[slot][1] for slot in re.findall(r"<(\w+)>", pattern)]
                spelt = re.sub(r"<(\w+)>", lambda slot: f"({self.slots[slot[1]][0]})", pattern)
                self.claims.append((re.compile(spelt), readers, test))
            return test

        return learn

    def first_fault(self, reader, text, heard):
        """Adds to `heard` the patterns that were true. Later sentences lean on earlier ones."""
        for sentence in re.split(r"(?<=[.!]) ", text):
            if not (found := self._understand(sentence)):
                return UNKNOWN, sentence
            pattern, test, values = found
            if not test(reader, *values):
                return FALSE, sentence
            heard.add(pattern)
        return None

    def _understand(self, sentence):
        for pattern, readers, test in self.claims if sentence.endswith((".", "!")) else ():
            if found := pattern.fullmatch(sentence[:-1]):
                values = [read(text) for read, text in zip(readers, found.groups(), strict=True)]
                return pattern, test, values
        return None


def amount(noun):
    """A slot for "1 card" or "3 cards"."""
    return rf"1 {noun}|(?!1 )\d+ {noun}s", lambda text: int(text.split()[0])


def one_of(names):
    return "|".join(names), list(names).index


def open_table(game, faces):
    """A copy of the game to try moves in, with every card face up."""
    return OpenDealer.taking_over(game.copy(), faces, {None: faces}, Random(0))


def events_of(events, kind):
    return [event for event in events if isinstance(event, kind)]
