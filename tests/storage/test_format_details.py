"""The fine points of the log format in docs/reference/, which other verifiers rely on."""

import hashlib
from dataclasses import replace

import pytest
from nacl import bindings as sodium

from netcore.crypto.group import ORDER, scalar_bytes
from netcore.crypto.hashing import digest, labelled
from netcore.formats import framing, log
from netcore.formats.report import Status
from netcore.games import needs
from netcore.games.boo import rules as boo_rules
from netcore.games.boo.state import Phase
from netcore.table.charter import SeriesGame, SignedCharter
from netcore.table.deal import EncryptedDeal
from netcore.table.messages import MAX_BODY, MessageKind
from netcore.table.terms import Terms
from tests.support.tables import Solitaire, log_bytes, make_charter, read_bytes, report_of
from tests.support.tiny import Tiny, find

pytestmark = pytest.mark.usefixtures("fast")

PLAIN, CARDS, BOO = Terms("tiny"), Terms("tiny", {"cards": "yes"}), Terms("boo")
every_format = pytest.mark.parametrize("protocol", [1, 2, 3])


def record(tag, *messages):
    return [tag, [message.wire() for message in messages]]


def report_with(play, *records):
    return report_of([*play.records, *records])


def is_corrupt(play, *records):
    return report_with(play, *records).status is Status.CORRUPT


def cheats(report):
    return [(cheat.seat, cheat.step) for cheat in report.cheats]


def reasons(report):
    return {removed.seat: removed.reason for removed in report.removed}


def at_a_turn(people=2, terms=PLAIN, **more):
    """Seat 0 is to speak."""
    return Solitaire(terms, people, **more).until(lambda table: table.play.round.prompt)


def at_the_outcome(people=2, terms=PLAIN, **more):
    return Solitaire(terms, people, **more).finish(signers=())


def with_a_bot(people, terms=PLAIN, protocol=3):
    """The last seat is a bot of seat 0."""
    play = Solitaire(terms, people)
    play.signed, play.keys = make_charter(play.rng, terms, people, 1, protocol)
    play.table = log.table_for(play.signed.charter, play.notes, find)
    play.records = [log.charter_record(play.signed)]
    return play


def notice(play, seat, later=0):
    return play.sign(seat, [play.table.step.number + later, []], MessageKind.LEAVE)


def done(play, seat):
    return play.sign(seat, play.table.card_keys(seat), MessageKind.DONE)


def vote(play, voter, *against):
    return play.sign(voter, [0, against], MessageKind.VOTE)


def signed_again(play, message):
    """The same message, with a true signature that has another nonce."""
    signer = play.keys[message.seat].signer
    expanded = int.from_bytes(hashlib.sha512(bytes(signer._key)).digest()[:32], "little")
    secret, nonce = expanded & (2**254 - 8) | 2**254, 7
    point = sodium.crypto_scalarmult_ed25519_base_noclamp(scalar_bytes(nonce))
    hashed = hashlib.sha512(point + signer.public + labelled(message.kind.value, message.content))
    answer = (nonce + int.from_bytes(hashed.digest(), "little") * secret) % ORDER
    again = replace(message, signature=point + scalar_bytes(answer))
    return again.authenticate(play.signed.charter)


# The file and the charter


def test_a_length_over_the_limit_is_corrupt_even_in_a_torn_record():
    data = log_bytes(at_a_turn().records)
    for extra, status in ((0, Status.UNFINISHED), (1, Status.CORRUPT)):
        header = framing._checked((framing.MAX_RECORD + extra).to_bytes(4, "big"))
        assert read_bytes(data + header).report.status is status


def test_the_record_that_ends_past_the_size_limit_is_still_counted(monkeypatch):
    play = at_a_turn()
    monkeypatch.setattr(framing, "MAX_FILE", len(log_bytes(play.records)) - 1)
    report = play.report()
    assert (report.status, report.steps) == (Status.CORRUPT, play.table.step.number)


def test_only_the_form_of_a_series_is_checked():
    play = Solitaire(PLAIN, 2)
    for size, status in ((16, Status.UNFINISHED), (15, Status.CORRUPT)):
        charter = replace(play.signed.charter, series_game=SeriesGame(bytes(size), 0))
        signed = SignedCharter(charter, [charter.sign(keys) for keys in play.keys])
        assert report_of([log.charter_record(signed)]).status is status


def test_a_corrupt_log_reports_how_far_it_was_sound_and_nothing_of_the_verdict():
    play = at_a_turn(3)
    play.remove(2)
    report, sound = report_with(play, record("step")), play.report()
    assert sound.removed and sound.owed_by_seat == 0
    lost = {"removed": (), "owed_by_seat": None, "problem": report.problem}
    assert report == replace(sound, status=Status.CORRUPT, **lost)


# Messages and evidence


@every_format
def test_an_oversized_body_is_corruption_and_not_cheating(protocol):
    play = at_a_turn(protocol=protocol)
    largest, over = (play.sign(0, bytes(MAX_BODY - 3 + extra)) for extra in (0, 1))
    assert len(largest.body) == MAX_BODY
    assert reasons(report_with(play, record("step", largest))) == {0: "cheated"}
    assert is_corrupt(play, record("step", over))
    assert is_corrupt(play, record("evidence", largest, over))


def test_a_second_signature_is_no_second_message():
    play = at_a_turn()
    move = play.honest(0)
    again = signed_again(play, move)
    assert report_with(play, record("step", again)) == report_with(play, record("step", move))
    assert is_corrupt(play, record("evidence", move, again))


def test_two_messages_of_evidence_come_in_either_order():
    play = at_a_turn()
    now = play.table.step.number
    leave, move = play.sign(0, [0, []], MessageKind.LEAVE, play.table.steps[0]), play.honest(0)
    for pair in ((leave, move), (move, leave)):
        assert cheats(report_with(play, record("evidence", *pair))) == [(0, now)]


@pytest.mark.parametrize(("kind", "which"), [(MessageKind.DONE, 0), (MessageKind.LEAVE, 1)])
def test_their_order_decides_only_the_step_of_the_charge(kind, which):
    play = at_a_turn()
    both = [play.sign(0, [9, []], kind, step) for step in play.table.steps[:2]]
    for pair in (both, both[::-1]):
        assert cheats(report_with(play, record("evidence", *pair))) == [(0, pair[which].step)]


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_leave_record_is_held_against_steps_but_not_against_evidence(protocol):
    play = at_the_outcome(protocol=protocol)
    leave, other = notice(play, 1), notice(play, 1, later=1)
    report = report_with(play, record("evidence", leave, other), record("leave", leave))
    assert (report.status, report.unsigned) == (Status.CHEATING, (0,))
    assert is_corrupt(
        play, record("leave", play.sign(1, [0, []], MessageKind.LEAVE, play.table.steps[0]))
    )


def test_nor_is_a_done_record_held_against_evidence():
    play = at_the_outcome()
    false = play.sign(0, [], MessageKind.DONE)
    assert is_corrupt(play, record("done", false))
    report = report_with(play, record("evidence", false), record("done", done(play, 0)))
    assert (report.status, report.unsigned) == (Status.CHEATING, (1,))


@every_format
def test_a_stray_message_is_evidence_only_before_format_3(protocol):
    play = at_a_turn(protocol=protocol)
    kinds = (MessageKind.DONE, MessageKind.LEAVE)
    strays = [play.sign(1, 0), vote(play, 1, 1), *(play.sign(1, [], k) for k in kinds)]
    found = {report_with(play, record("evidence", stray)).status for stray in strays}
    assert found == {Status.CORRUPT if protocol == 3 else Status.CHEATING}


@every_format
def test_an_invalid_move_is_no_evidence_by_itself(protocol):
    play = at_a_turn(protocol=protocol)
    assert is_corrupt(play, record("evidence", play.sign(0, "nonsense")))


# The open step, and claims


def test_only_format_3_has_open_records():
    for protocol in (1, 2, 3):
        play = at_a_turn(protocol=protocol)
        assert is_corrupt(play, record("open", play.honest(0))) == (protocol < 3)


def test_a_step_repeats_an_open_message_with_the_same_signature():
    play = at_a_turn()
    move = play.honest(0)
    assert not is_corrupt(play, record("open", move), record("step", move))
    assert is_corrupt(play, record("open", move), record("step", signed_again(play, move)))
    assert is_corrupt(play, record("open", move), record("open", move))


def test_an_open_record_has_only_speakers_moves_and_notices_that_start_soon():
    play = at_a_turn(3)
    assert not is_corrupt(play, record("open", notice(play, 1, later=1), play.honest(0)))
    for messages in ([], [notice(play, 1, later=2)], [play.sign(1, 0)], [vote(play, 1, 0)]):
        assert is_corrupt(play, record("open", *messages))


def test_an_invalid_move_in_an_open_record_counts_only_when_the_step_closes():
    play = at_a_turn(3)
    opened = record("open", bad := play.sign(0, "nonsense"))
    assert report_with(play, opened).status is Status.UNFINISHED
    assert reasons(report_with(play, opened, record("step", bad))) == {0: "cheated"}
    votes = record("step", vote(play, 1, 0), vote(play, 2, 0))
    assert reasons(report_with(play, opened, votes)) == {0: "silent"}


def test_a_vote_may_leave_out_a_notice_unless_an_open_record_has_it():
    play = at_a_turn(3)
    leave, votes = notice(play, 0, later=1), (vote(play, 1, 0), vote(play, 2, 0))
    assert is_corrupt(play, record("open", leave), record("step", *votes))
    report = report_with(play, record("open", leave), record("step", *votes, leave))
    assert reasons(report) == {0: "left"}
    assert report.final_hash == report_with(play, record("step", *votes)).final_hash


def test_a_notice_from_an_open_record_is_pending_with_no_leave_record():
    play = at_the_outcome()
    last = play.table.steps[-2]
    leave = play.sign(1, [last.number + 1, []], MessageKind.LEAVE, last)
    play.records.insert(-1, record("open", leave))
    assert play.report().unsigned == (0,)
    assert is_corrupt(play, record("leave", leave))


def test_a_claim_is_hashed_with_each_notice_once():
    play = at_a_turn(3)
    messages = (play.sign(0, "claim"), notice(play, 1, later=1), notice(play, 2))
    report = report_with(play, record("step", *messages))
    assert (reasons(report), report.unconfirmed_winner_seat) == ({1: "left", 2: "left"}, 0)
    parts = [[message.kind.value, message.content] for message in messages]
    assert report.final_hash == digest("step", play.table.step.previous, parts, []).hex()


def test_a_claim_that_is_not_borne_out_is_neither_a_part_nor_invalid():
    play = at_a_turn()
    claim = play.sign(0, "claim")
    assert report_with(play, record("open", claim)).owed_by_seat == 0
    assert is_corrupt(play, record("step", claim))
    assert is_corrupt(play, record("step", claim, notice(play, 1, later=2)))
    old = at_a_turn(protocol=2)
    assert reasons(report_with(old, record("step", old.sign(0, "claim")))) == {0: "cheated"}


def test_a_person_with_a_bot_cannot_claim():
    play = with_a_bot(2)
    assert is_corrupt(play, record("step", play.sign(0, "claim"), notice(play, 1)))


def test_an_invalid_move_that_a_claim_leaves_out_charges_nobody():
    play = Solitaire(PLAIN, 2)
    closing = record("step", play.sign(0, "claim"), notice(play, 1, later=1))
    assert reasons(report_with(play, closing)) == {1: "left"}
    assert reasons(report_with(play, record("open", play.sign(1, 0)), closing)) == {1: "left"}


def test_who_owes_the_next_message():
    play = Solitaire(PLAIN, 2)
    assert report_with(play, record("open", play.honest(0))).owed_by_seat is None  # nobody moved
    play.step()
    assert play.report().owed_by_seat is None  # both owe one
    assert report_with(play, record("open", play.honest(0))).owed_by_seat == 1
    assert report_with(play, record("open", play.honest(0), play.sign(1, "x"))).owed_by_seat == 1
    three = at_a_turn(3)
    assert three.report().owed_by_seat is None
    assert report_with(three, record("open", notice(three, 2))).owed_by_seat == 0
    assert at_a_turn(protocol=2).report().owed_by_seat is None


# The end of a game


@every_format
def test_a_dropped_keys_step_is_no_deal(protocol):
    play = Solitaire(PLAIN, 3, protocol=protocol).until(lambda table: table.step.number == 2)
    play.remove(2)
    assert play.finish().report().status is Status.FINISHED
    assert len(play.table.card_keys(0)) == 1


@every_format
def test_a_bots_done_is_not_its_persons(protocol):
    play = with_a_bot(2, protocol=protocol).finish(signers=[2])
    report = play.report()
    assert (report.status, report.unsigned) == (Status.UNFINISHED, (0, 1))


def test_a_seal_that_was_opened_is_still_audited_for_its_salt(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(EncryptedDeal, "salt", lambda *_: bytes(32))
        play = at_a_turn(terms=CARDS)
        sealed = play.table.step.number
        play.step()
        answer(play, {1: "object"})
        assert isinstance(play.table.play.game.need, needs.Reveal)
        play.finish(signers=())
    assert not play.report().cheats
    assert cheats(report_with(play, record("done", done(play, 0)))) == [(0, sealed)]


# Operations


def after_the_deal(monkeypatch, *asks):
    """Three seats hold a card each. Each ask turns the hands and the last result into a need."""
    hands, waiting = {}, list(asks)
    deal = Tiny.advance

    def advance(game, result):
        if not hands and not isinstance(game.need, needs.Show):
            return deal(game, result)
        hands.update(game.hands)
        game.need = waiting.pop(0)(hands, result) if waiting else None
        return []

    monkeypatch.setattr(Tiny, "advance", advance)
    play = Solitaire(CARDS, 3).until(lambda _: hands)
    first = play.table.step.number
    play.until(lambda table: table.ended)
    return [step.speakers for step in play.table.steps[first:-1]]


def test_all_the_passes_before_a_shuffle_share_one_step(monkeypatch):
    speakers = after_the_deal(monkeypatch, lambda hands, _: needs.Shuffle(hands[2] + hands[0]))
    assert speakers == [(0, 2), (0,), (1,), (2,)]


def test_a_show_of_public_cards_takes_no_step(monkeypatch):
    speakers = after_the_deal(
        monkeypatch,
        lambda hands, _: needs.Reveal(hands[1]),
        lambda hands, _: needs.Show(((0, hands[1]),)),
    )
    assert speakers == [(1,)]


def test_a_card_that_lacks_finds_is_public(monkeypatch):
    monkeypatch.setattr("netcore.table.rounds.random_order", lambda size, _: range(size))
    speakers = after_the_deal(
        monkeypatch,
        lambda hands, _: needs.Lacks(1, hands[1], 1),
        lambda _, found: needs.Show(((0, (found.card,)),)),
    )
    assert speakers == [(1,)]


# Monster Boo


def boo_at(phase, people=3, terms=BOO, **more):
    return Solitaire(terms, people, **more).until(lambda table: table.play.game.phase is phase)


def answer(play, actions, removing=None):
    """Close a race. The seats that are not listed pass, and `removing` is voted out."""
    for seat in play.table.awaited():
        if seat != removing:
            play.table.admit(play.sign(seat, [actions.get(seat, "pass"), 0, 0, []]))
    if removing is None:
        play.step()
    else:
        play.remove(removing)


def test_two_remaining_seats_get_thirteen_cards_each():
    play = Solitaire(BOO, 3)
    play.remove(1)
    play.until(lambda table: table.play.game.phase is Phase.PLAY)
    assert play.table.play.game.standing() == (13, 0, 13)


def test_the_last_play_is_settled_before_the_draw(monkeypatch):
    monkeypatch.setattr(boo_rules, "MAX_PLAYS", 1)
    play = boo_at(Phase.WINDOW, 2, Terms("short boo", {"each": "1"}))
    game = play.table.play.game
    answer(play, {})
    assert game.outcome.winner == game.turn

    play = boo_at(Phase.WINDOW, 2)
    game = play.table.play.game
    answer(play, {1 - game.turn: "boo"})
    assert game.phase is Phase.VERDICT
    report = play.finish().report()
    assert (report.status, report.winner, game.plays) == (Status.FINISHED, None, 1)


def test_the_old_head_returns_from_a_reserve_that_has_left_the_game():
    play = boo_at(Phase.WINDOW, 5)
    game = play.table.play.game
    piles, accused = [(pile.monster, pile.head) for pile in game.piles], game.turn
    shouter = game.clockwise(accused)[0]
    answer(play, {shouter: "boo"})
    play.remove(accused, shouter)
    assert [(pile.monster, pile.head) for pile in game.piles] == piles


@pytest.mark.parametrize(
    ("protocol", "shout", "then"),
    [(3, "boo", Phase.VERDICT), (3, "pass", Phase.WINDOW), (2, "boo", Phase.WINDOW)],
)
def test_a_shout_survives_a_removal_only_in_format_3(protocol, shout, then):
    play = boo_at(Phase.WINDOW, protocol=protocol)
    game = play.table.play.game
    gone, stays = game.clockwise(game.turn)
    answer(play, {stays: shout}, removing=gone)
    assert game.phase is Phase.SECOND_DECK
    play.until(lambda _: game.phase is not Phase.SECOND_DECK)
    assert game.phase is then


def test_in_rules_version_1_the_turn_of_a_player_who_has_gone_passes_on():
    play = boo_at(Phase.WINDOW, protocol=1)
    game = play.table.play.game
    following = game.clockwise(game.turn)[0]
    answer(play, {}, removing=game.turn)
    play.until(lambda _: game.phase is Phase.PLAY)
    assert (game.turn, game.plays) == (following, 0)
