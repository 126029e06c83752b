"""What speaks for a move in a duel: facts of the seat's View, each in a sentence of its own."""

from netcore.analysis.review.judge import Advice
from netcore.analysis.review.terrible.analyst import Risk
from netcore.bots.terrible.normal import KEEP, TERRIBLE
from netcore.games.base import View
from netcore.games.needs import Move
from netcore.games.terrible import FaceUp, Kind, Phase, TerribleMonster, moves
from netcore.games.terrible.state import BREAK_COST, COUNTER_COST, HAND_LIMIT
from netcore.games.terrible.tracker import Location, places
from tui.games.terrible.review.effects import Effect, Effects
from tui.language import _, ngettext, sentences

MAX_SENTENCES = 3  # more do not fit on the screen


def reason_for(view: View[TerribleMonster], advice: Advice, played: Move | None) -> str:
    """Give the reason for the advised move, against the `played` one if any."""
    risk = _on_a_risk(Risk.among(advice.findings)) if advice.findings else ""
    return Reasons(view).on_a_move(advice.move, played, risk)


def _on_a_risk(risk: Risk) -> str:
    return _(
        "In {losses} of {tries} tries after your choice, {card} soon took your last life.",
        losses=risk.losses,
        tries=risk.tries,
        card=risk.source.title,
    )


class Reasons:
    """Words the reasons for the moves that are open to one seat."""

    def __init__(self, view: View[TerribleMonster]) -> None:
        self._game, self._you, self._faces = view.game, view.player, view.faces
        self._hand = set(view.game.hand(view.player, view.faces))
        found = places(view)
        self._known = {kind for kind, place in found.items() if place is Location.THEIRS}
        self._possible = self._known | set(Kind) - found.keys()  # in their hand

    def on_a_move(self, best: Move, played: Move | None, risk: str) -> str:
        """Give the reason for `best`. Any fault in `played` comes last, and is never left out."""
        facts = list(filter(None, self._facts(best, played)))
        fault = list(filter(None, self._fault(played, best) or [risk])) if played else []
        return sentences(*facts[: MAX_SENTENCES - len(fault)], *fault)

    def _facts(self, best: Move, played: Move | None) -> list[str]:
        """Return the sentences that speak for `best`, the most telling first."""
        game, aims = self._game, self._aims(best)
        match game.phase:
            case Phase.THROW:
                return [_("No throw is better than another.")]
            case Phase.PLAY if aims:
                return self._on_playing(self._yours(game), aims[0])
            case Phase.PLAY:
                return [self._on_ending_the_turn(played), self._yours(game).how_it_ends()]
            case Phase.COUNTER:
                return self._on_countering(best.action == moves.COUNTER)
            case Phase.BREAK:
                return self._on_breaking(best.action == moves.BREAK)
            case Phase.SUMMON if not aims:
                return [self._on_summoning_none(), self._yours(game).how_it_ends()]
            case Phase.SUMMON | Phase.REVIVE:
                return _told(effects := self._yours(game), effects.entering(aims[0]))
            case Phase.BANISH:
                return _told(effects := self._yours(game), effects.banishing(aims[0]))
            case Phase.SABOTAGE:
                return [self._theirs(self._after_the_spell()).of(aims[0]).sentence]
            case Phase.DISCARD:
                return self._on_discarding(best, self._aims(played) if played else [])
        return self._on_taking(aims[0])

    def _fault(self, played: Move, best: Move) -> list[str]:
        aims, effects = self._aims(played), self._yours(self._game)
        if played.action == moves.PLAY and (effect := effects.of(aims[0])).wasted:
            return _told(effects, effect) if effect.sides else [effect.sentence]
        buried = played.action == moves.DISCARD and TERRIBLE in set(aims) - set(self._aims(best))
        if buried and Kind.REVIVE in self._possible:
            return [_("If they hold Revive, your choice lets them bring Terrible Monster back.")]
        return []

    def _on_playing(self, effects: Effects, kind: Kind) -> list[str]:
        effect, chips, card = effects.of(kind), self._game.chips, kind.title
        if kind is TERRIBLE:  # which is never played
            counter = ""
        elif chips[1 - self._you] < COUNTER_COST:
            counter = "" if effect.wasted else _("They have no chip to counter {card}.", card=card)
        elif effect.wasted:
            counter = _("They may still spend a chip to counter {card}.", card=card)
        elif chips[self._you] >= BREAK_COST:
            counter = _("If they counter {card}, you have the chips to break that.", card=card)
        else:
            counter = _(
                "They could counter {card}, and you have too few chips to break that.", card=card
            )
        return [*_told(effects, effect), counter]

    def _on_ending_the_turn(self, played: Move | None) -> str:
        if (extra := len(self._hand) - HAND_LIMIT) > 0:
            return ngettext(
                "You will have to discard {count} card.",
                "You will have to discard {count} cards.",
                extra,
            )
        if played and played.cards:
            return _on_keeping(self._aims(played))
        return ngettext(
            "You keep your {count} card for later.",
            "You keep your {count} cards for later.",
            len(self._hand),
        )

    def _on_countering(self, counters: bool) -> list[str]:
        game, effects = self._game, self._theirs(self._game)
        assert game.casting is not None
        effect = effects.of(game.casting.kind)
        if counters and game.chips[game.turn] >= BREAK_COST:
            last = ngettext(
                "They could break your counter for {count} chip.",
                "They could break your counter for {count} chips.",
                BREAK_COST,
            )
        elif counters:
            last = _("They have too few chips to break your counter.")
        elif effects.ends_before_a_play(effect):
            last = ""
        else:
            last = self._on_banishing_later(effect) or self._on_keeping_chips()
        return [*_told(effects, effect), last]

    def _on_banishing_later(self, effect: Effect) -> str:
        """Say that your Banish could remove a monster that their card brings, if it could."""
        them = 1 - self._you
        new = set((effect.sides or {}).get(them, ())) - {
            k for _card, k in self._game.monsters[them]
        }
        if Kind.BANISH in self._hand and new:
            return _("On your turn, your Banish could discard {monster}.", monster=min(new).title)
        return ""

    def _on_breaking(self, breaks: bool) -> list[str]:
        game = self._game.copy()
        assert game.casting is not None
        game.chips[self._you] -= BREAK_COST
        game.stock += BREAK_COST
        effects = self._yours(game)
        effect = effects.of(game.casting.kind)
        return _told(effects, effect) if breaks else [self._on_keeping_chips(), effect.sentence]

    def _on_keeping_chips(self) -> str:
        return ngettext(
            "You keep your {count} chip.",
            "You keep your {count} chips.",
            self._game.chips[self._you],
        )

    def _on_summoning_none(self) -> str:
        monsters = [kind for kind in self._hand if kind.is_monster]
        return _on_keeping(monsters) if monsters else _("You hold no monster.")

    def _on_discarding(self, best: Move, passed_over: list[Kind]) -> list[str]:
        game, gone = self._after_the_spell(), self._aims(best)
        game.hands[self._you] = tuple(c for c in game.hands[self._you] if c not in best.cards)
        game.discard += tuple(map(FaceUp, best.cards, gone))
        if not (kept := self._hand - set(gone)):
            return [_("You have to discard your whole hand.")]
        effects = self._yours(game, kept)
        if TERRIBLE in gone and Kind.REVIVE in kept:
            card = Kind.REVIVE
        else:
            among = sorted(kept.intersection(passed_over) or kept)
            card = max(among, key=lambda kind: (not effects.of(kind).wasted, KEEP[kind]))
        return [_on_keeping([card]), *self._on_holding(effects, card)]

    def _on_taking(self, kind: Kind) -> list[str]:
        """Give the reasons for taking this card with Seek, Salvage or Divination."""
        game, where = self._after_the_spell(), ""
        if game.phase is Phase.DIVINE and kind not in self._possible:
            return [_("You know that they do not hold {card}.", card=kind.title)]
        if game.phase is Phase.SEEK:
            taken, game.deck = game.deck[:1], game.deck[1:]
        elif game.phase is Phase.SALVAGE:
            taken = tuple(laid.card for laid in game.discard if laid.kind is kind)
            game.discard = tuple(laid for laid in game.discard if laid.kind is not kind)
        else:
            theirs = game.hands[game.opponent]
            taken, game.hands[game.opponent] = theirs[:1], theirs[1:]
            where = _("They may hold {card}.", card=kind.title)
            if kind in self._known:
                where = _("You know that they hold {card}.", card=kind.title)
        game.hands[self._you] += taken  # only the count of a zone is read, so any handle serves
        effects = Effects(game, self._you, self._you, self._hand | {kind}, self._known - {kind})
        return [where, *self._on_holding(effects, kind)]

    def _on_holding(self, effects: Effects, kind: Kind) -> list[str]:
        if self._game.plays_left:
            return self._on_playing(effects, kind)
        return [
            effects.how_it_ends() or effects.of(kind).sentence,
            _("You have no play left this turn."),
        ]

    def _after_the_spell(self) -> TerribleMonster:
        game = self._game.copy()
        if game.casting:
            game.discard, game.casting = (*game.discard, game.casting), None
        return game

    def _yours(self, game: TerribleMonster, hand: set[Kind] | None = None) -> Effects:
        return Effects(game, self._you, self._you, hand or self._hand, self._known)

    def _theirs(self, game: TerribleMonster) -> Effects:
        return Effects(game, self._you, 1 - self._you, self._possible, self._known)

    def _aims(self, move: Move) -> list[Kind]:
        """Return the cards that a move picks or is aimed at."""
        game = self._game
        if move.action == moves.SABOTAGE:
            return [game.kind(self._faces[game.hands[game.opponent][move.target]])]
        if move.action in (moves.REVIVE, moves.BANISH, moves.SALVAGE, moves.DIVINE):
            return [Kind(move.target)]
        return [game.kind(self._faces[card]) for card in move.cards]


def _told(effects: Effects, effect: Effect) -> list[str]:
    return [effect.sentence, effects.what_follows(effect)]


def _on_keeping(kinds: list[Kind]) -> str:
    return _("You keep {cards} in your hand.", cards=tuple(kind.title for kind in sorted(kinds)))
