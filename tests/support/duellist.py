"""A duellist who brings about the rare card operations: it never counters, and loves to look."""

from netcore.games.terrible import Kind

LOOKING = (Kind.DIVINATION, Kind.SEEK, Kind.SABOTAGE, Kind.TRANSFORM)


class Nosy:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        moves = view.moves()
        if view.prompt.topic == "counter":
            return moves[0]
        plays = [move for move in moves if move.action == "play"]
        looks = [m for m in plays if view.game.kind(view.faces[m.cards[0]]) in LOOKING]
        return self.rng.choice(looks or plays or moves)
