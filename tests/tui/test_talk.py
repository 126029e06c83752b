"""Faces, bots' remarks and taunts."""

from dataclasses import replace
from random import Random

import pytest

from netcore.catalog import GAMES
from netcore.client.scenes import ChatLine, Taunt
from netcore.games.open_dealer import OpenDealer
from netcore.room.seating import BOT_NAMES
from tests.games.tables import NAMES, BooTable
from tests.support.bots import bot_for
from tests.support.made_up_language import MadeUpLanguage, marked
from tests.tui.app.driver import Game, player
from tests.tui.bare_table import BareTable, position_of
from tui.language import say, speaking
from tui.present.game import Position
from tui.present.talk.moods import Mood
from tui.present.talk.phrases import PHRASES
from tui.present.talk.table_talk import BUBBLE_SECONDS, ChatCursor, TableTalk
from tui.present.talk.taunts import HEARD_RATE

EXPRESSIONS = [mood.value for mood in Mood]


def moods_at(table):
    return [Mood(seat.face) for seat in table.view.board.seats]


def watch(key, seed, viewer, swapping):
    """Return what is said and shown at each step, to someone who can see every card."""
    game, rng = Game(key, seed), Random(seed)
    dealer = OpenDealer(GAMES[key](len(game.names), {}), Random(seed))
    bot, scene = bot_for(key, "normal", Random(seed)), game.scene(view=dealer.view(viewer))
    table = BareTable(Position(scene.view, game.names, scene.players))
    talk, shown = TableTalk(scene, table.game.reactions), []
    while prompt := dealer.settle():
        dealer.step({seat: bot.choose(dealer.view(seat)) for seat in prompt.seats})
        dealer.settle()
        public, faces = dealer.view(None), dict(dealer.faces)
        hidden = [card for card in dealer.live if card not in public.faces]
        if swapping:
            faces.update(
                zip(rng.sample(hidden, len(hidden)), map(dealer.faces.get, hidden), strict=True)
            )
        view = replace(public, seat=viewer, faces=faces)
        said = list(talk.follow(replace(scene, view=view), len(shown), muted=False))
        table.bubbles = talk.bubbles(len(shown))
        table.game.show(replace(table.game.position, view=view))
        picture = str(table.drawn())
        expressions = [(picture.find(face) >= 0, picture.count(face)) for face in EXPRESSIONS]
        speech = [seat.speech for seat in table.shown.board.seats]
        shown.append(
            (said, speech, moods_at(table), expressions, [faces[c] for c in sorted(hidden)])
        )
    return shown


@pytest.mark.parametrize("viewer", [0, None])
@pytest.mark.parametrize(
    ("key", "seed"), [("boo", 1), ("boo", 2), ("terrible", 3), ("terrible", 5)]
)
def test_nothing_said_or_shown_changes_when_the_hidden_cards_are_swapped(key, seed, viewer):
    real, swapped = watch(key, seed, viewer, False), watch(key, seed, viewer, True)
    assert [step[:-1] for step in real] == [step[:-1] for step in swapped]
    assert [step[-1] for step in real] != [step[-1] for step in swapped]
    assert any(step[0] for step in real) and len({m for step in real for m in step[2]}) >= 4


def test_bots_speak_seldom_and_never_repeat_themselves():
    for seed in range(3):
        steps = watch("boo", seed, 0, False)
        lines = [line for step in steps for line in step[0]]
        assert 1 <= len(lines) == len(set(lines)) <= len(steps) / 12
        assert all(line.text in sum(PHRASES[line.name], ()) for line in lines)


def test_every_language_hears_the_same_remarks():
    english = [str(line.text) for step in watch("terrible", 3, 0, False) for line in step[0]]
    with speaking(MadeUpLanguage()):
        made_up = [say(line.text) for step in watch("terrible", 3, 0, False) for line in step[0]]
    assert english and made_up == list(map(marked, english))


def test_every_named_bot_has_its_own_words_and_they_fit_a_bubble():
    lines = [str(line) for name in BOT_NAMES for lines in PHRASES[name] for line in lines]
    assert len(set(lines)) == len(lines) and max(map(len, lines)) <= 24


@pytest.mark.parametrize(
    ("card", "moods"),
    [("Blue Bat", [Mood.SMUG, Mood.WINCING]), ("Red Blob", [Mood.CAUGHT, Mood.PLEASED])],
)
def test_faces_react_to_a_verdict_but_not_before_the_card_has_turned(card, moods, monkeypatch):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    table = BooTable("Blue Bat, Red Blob, Pink Blob", "Red Troll, Gold Troll, Blue Troll")
    table.play(card)
    bare = BareTable(position_of(table.view(None), NAMES[:2]), animated=True)
    table.shout(1)
    bare.show(position_of(table.view(None), NAMES[:2]))
    assert Mood.SHOUTING.value in str(bare.drawn())
    assert moods_at(bare) == [Mood.WORRIED, Mood.SHOUTING]
    bare.view.board.skip_animations()
    picture = str(bare.drawn())
    assert moods_at(bare) == moods and all(m.value in picture for m in moods)


def test_a_player_down_to_a_last_card_looks_eager():
    table = BooTable("Blue Bat, Fairy", "Red Troll, Gold Troll, Blue Troll")
    table.play("Blue Bat")
    table.shout()
    assert moods_at(BareTable(position_of(table.view(None), NAMES[:2]))) == [Mood.EAGER, Mood.CALM]


def hearing(*lines, muted=False):
    game = Game("boo")
    players = (player("Ada"), player("Ben"), player("Newt", bot=True), player("Cy"))
    scene = game.scene(players=players, chat=(ChatLine("Cy", "from the room"),))
    talk = TableTalk(scene, game.table().game.reactions)
    return talk, list(talk.follow(replace(scene, chat=(*scene.chat, *lines)), 0, muted=muted))


def test_a_taunt_is_shown_by_its_speakers_face_for_a_while():
    text, mood = "Fear me!", Mood.FIERCE
    talk, _ = hearing(ChatLine("Ben", Taunt.THREAT))
    assert {seat: bubble[:2] for seat, bubble in talk.bubbles(1).items()} == {1: (text, mood)}
    assert not talk.bubbles(BUBBLE_SECONDS)


def test_a_flood_of_taunts_is_cut_short_whatever_the_senders_client_does():
    _, heard = hearing(*[ChatLine("Ben", Taunt.YES)] * 10, ChatLine("Cy", Taunt.NO))
    assert [line.name for line in heard] == ["Ben"] * HEARD_RATE.burst + ["Cy"]


def test_muting_leaves_only_what_people_type():
    talk, heard = hearing(ChatLine("Ben", Taunt.YES), typed := ChatLine("Ben", "brb"), muted=True)
    assert (heard, talk.bubbles(0)) == ([typed], {})


def test_nobody_can_speak_through_a_bots_face():
    talk, heard = hearing(ChatLine("Newt", "I hold a Fairy"))
    assert heard and not talk.bubbles(0)


def test_chat_is_heard_once_as_old_lines_drop_out_of_the_scene():
    chat_cursor, said = ChatCursor(), tuple(ChatLine("Moth", str(number)) for number in range(6))
    windows = ((0, 1), (0, 3), (0, 3), (1, 4), (3, 6))
    assert tuple(line for a, b in windows for line in chat_cursor.new(said[a:b])) == said


def test_a_taunt_goes_to_its_speaker_though_namesakes_are_numbered_otherwise_in_the_room():
    game = Game("terrible")
    players = (player("Sam #1", room_name="Sam #2"), player("Sam #2", room_name="Sam #3"))
    talk = TableTalk(scene := game.scene(players=players), game.table().game.reactions)
    assert list(talk.follow(replace(scene, chat=(ChatLine("Sam #2", Taunt.NO),)), 0, muted=False))
    assert list(talk.bubbles(0)) == [0]
