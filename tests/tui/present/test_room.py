"""The room's presenter, and line mode's way through it."""

import json
from dataclasses import asdict, replace
from types import SimpleNamespace

import pytest

from netcore.client.scenes import (
    ChatLine,
    Countdown,
    DoorKind,
    RoomScene,
    SeriesChange,
    Taunt,
    news,
)
from netcore.errors import Problem
from netcore.formats.standings import UnfinishedDuel
from netcore.phrases import phrase
from netcore.platform.home import Home
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tests.support.sessions import named, ready, scene, seated
from tests.support.waiting import until
from tests.tui.app.driver import player
from tests.tui.rooms import ROUND_ROBIN, as_guest, full_room, room_of, round_robin, web_door
from tui import locales
from tui.language import speaking
from tui.lifecycle import Lifecycle
from tui.plain.room_conversation import RoomConversation
from tui.present.keys import by_key, by_touch
from tui.present.room.presenter import RoomPresenter
from tui.present.score import duel_in_words

pytestmark = pytest.mark.virtual_time

ODD = "{x}%s[b]"


@pytest.fixture
async def presenter_of(evening, tmp_path):
    """Gives a presenter of any scene, over a real room of Ada's."""
    owner = Lifecycle(await evening.host(), Home(tmp_path))

    def make(room, **settings):
        return RoomPresenter(owner, room, by_key, lambda: Settings(**settings))

    return make


def do(presenter, id):
    return presenter.act(presenter.present().step, id)


async def test_the_room_and_its_pages_survive_json_and_names_stay_text(presenter_of):
    odd = player(ODD, kept_by=ODD, let_in_by=ODD, ready=True)
    presenter = presenter_of(room_of(odd, name=ODD, next_up=(ODD,), chat=(ChatLine(ODD, ODD),)))
    for each in (presenter, *(do(presenter, id) for id in ("score", "who", f"member:{ODD}"))):
        data = asdict(each.present())
        assert ODD in json.dumps(data)
        assert json.loads(json.dumps(data))["actions"][0]["id"] == data["actions"][0]["id"]
    assert presenter.present().next_step.text == f"Press S to start: {ODD}."


async def test_everything_that_can_be_touched_names_an_action(presenter_of):
    shown = presenter_of(full_room(series=round_robin(over=True), can_go_online=True)).present()
    ids = [each.action for each in (*shown.members, *shown.tables)]
    assert all(map(shown.offers, [*ids, *shown.invite.actions, shown.unasked]))


async def test_an_unknown_action_and_a_stale_consent_do_nothing_and_say_why(presenter_of):
    asked = full_room(series=round_robin(change=SeriesChange("Cy", ())))
    presenter = presenter_of(asked)
    step = presenter.present().step
    with pytest.raises(Problem, match="cannot be done"):
        presenter.act(step, "dance")
    presenter.show(replace(asked, series=round_robin(change=SeriesChange(None, ()))))
    with pytest.raises(Problem, match="Too late"):
        presenter.act(step, "agree")
    step = presenter.present().step
    presenter.show(replace(presenter.scene, terms=Terms("terrible")))
    with pytest.raises(Problem, match="Too late"):
        presenter.act(step, "ready")
    assert presenter.act(step, "score")


async def test_a_host_who_cannot_start_is_told_who_is_not_ready(presenter_of):
    guests = (player("Ben"), player("Cy"), player("Dot", blocked=True))
    presenter = presenter_of(room_of(*guests, objection=news.Objection(news.Obstacle.SEATS)))
    assert presenter.present().next_step.text == "Waiting for Ben and Cy to be ready."
    with pytest.raises(Problem, match="Waiting for Ben and Cy"):
        do(presenter, "start")


async def test_a_spectator_can_do_nothing_to_the_room(presenter_of):
    shown = presenter_of(as_guest(room_of(player("Ben")), name=None, you=None)).present()
    offered = {action.id.partition(":")[0] for action in shown.actions if not action.refusal}
    assert offered == {"who", "help", "leave", "member"}


async def test_a_notice_is_there_once_and_only_while_it_is_true(presenter_of):
    calm = as_guest(room_of(player("Ben")))
    troubled = replace(calm, notice=phrase("The disk is full."), unready_by=news.ReadinessEnd.HOST)
    presenter, chat = presenter_of(troubled), (ChatLine("Ada", "hello"),)
    presenter.show(replace(troubled, chat=chat))
    assert [line.text for line in presenter.present().chat] == ["The disk is full.", "hello"]
    assert "no longer ready" in presenter.present().next_step.text
    presenter.show(replace(calm, chat=chat))
    assert [line.text for line in presenter.present().chat] == ["hello"]
    assert "no longer ready" not in presenter.present().next_step.text


async def test_no_amount_of_chat_keeps_a_warning_from_being_shown(presenter_of):
    flood = tuple(ChatLine("Ben", str(number)) for number in range(200))
    room = room_of(player("Ben", kept_by="Ada"))
    newcomer, member = presenter_of(replace(room, chat=flood)), presenter_of(room)
    member.show(newcomer.scene)
    for shown in (newcomer.present(), member.present()):
        assert shown.chat[-1].text == "Ben is a guest on Ada's machine, which knows their cards."


async def test_taunts_are_left_out_when_table_talk_is_off(presenter_of):
    room = room_of(chat=(ChatLine("Ada", Taunt.YES), ChatLine("Ada", "hello")))
    assert [line.text for line in presenter_of(room).present().chat] == ["Yesss!", "hello"]
    assert [line.text for line in presenter_of(room, table_talk=False).present().chat] == ["hello"]


async def test_a_countdown_marks_a_bot_that_has_a_friends_name(presenter_of):
    countdown = Countdown("ab", ("Ada", "Ben"), None, False, frozenset(["Ben"]))
    shown = presenter_of(room_of(countdown=countdown)).present()
    assert shown.next_step.text == "Starting: Ada and Ben (bot)."


async def test_an_open_ssh_door_is_told_of_once_and_shown_when_asked(presenter_of):
    presenter = presenter_of(room_of())
    presenter.owner.ssh.door = SimpleNamespace(
        command="ssh there", password="owl", fingerprint="SHA256:00"
    )
    presenter.show(room_of())
    assert "SSH door is open" in presenter.present().chat[-1].text
    assert "SHA256" not in repr(presenter.present())
    page = repr((await do(presenter, "ssh")).present())
    assert all(each in page for each in ("ssh there", "owl", "SHA256:00", "Robin+de"))


@pytest.mark.parametrize(
    ("you", "counted", "message"),
    [
        (0, True, "you owe Ben a move. It counts as your loss until you play on."),
        (0, False, "you owe Ben a move. It will count as your loss until you play on."),
        (1, True, "your win, unless Ada comes back."),
        (1, False, "a move is owed by Ada. It will be your win, unless they come back."),
        (None, True, "a move is owed by Ada to Ben. It is Ben's win, unless Ada comes back."),
        (None, False, "a move is owed by Ada to Ben."),
    ],
)
def test_a_debt_keeps_the_words_that_json_has(you, counted, message):
    debt = UnfinishedDuel("ab", "terrible", ("Ada", "Ben"), you, 0, counted)
    assert duel_in_words(debt) == f"Terrible Monster: {message}"


async def test_a_typed_command_is_asked_about_and_then_done(evening, tmp_path):
    ada, ben, _cy = await evening.gather("Ben", "Cy")
    said = []
    room = RoomConversation(lambda *lines: said.extend(lines), Lifecycle(ada, Home(tmp_path)))

    async def type_twice(command, argument=""):
        assert not await room.execute(command, argument, said.append)
        assert said[-1].endswith("Type it again if you are sure.")
        return await room.execute(command, argument, lambda warning: True)

    await type_twice("block", "cy")
    assert said[-1] == "Cy is blocked."
    await room.execute("unblock", "Cy", said.append)
    await type_twice("remove", "Cy keep")
    await scene(ada, RoomScene, seated(2))
    for argument, format_ in (("round-robin", ROUND_ROBIN), ("OFF", None)):
        await room.execute("series", argument, said.append)
        await scene(ben, RoomScene, lambda room, wanted=format_: room.format == wanted)
    with pytest.raises(Problem, match="is not a series"):
        await room.execute("series", "", said.append)
    assert await type_twice("forget")
    await room.execute("host", "ben", said.append)
    await until(lambda: ben.scene.hosting and not ada.scene.hosting)
    with pytest.raises(Problem, match="Only the host"):
        await room.execute("start", "", said.append)


async def test_no_name_passes_for_the_reader_and_the_session_gets_the_real_one(presenter_of):
    chat = (ChatLine("dir", "dir"), ChatLine("", news.MemberRemoved("dir", "Eve")))
    series = round_robin(change=SeriesChange("dir", ()), forfeiting=("dir",), can_forfeit=True)
    people = player("dir", handle="d"), player("Ben", let_in_by="dir")
    presenter = presenter_of(room_of(*people, name="dir", chat=chat, series=series))
    sent = []
    controls = SimpleNamespace(let_friend_in=sent.append, agree_to_forfeits=sent.append)
    presenter.owner.session = SimpleNamespace(room=controls, door_port=lambda kind: None)
    assert presenter.present().members[1].name == "dir"
    with speaking(locales.catalog("de")):
        presenter = presenter_of(presenter.scene)
        shown, told = presenter.present(), presenter.narrate()
        do(presenter, "agree")
        do(do(presenter, "forfeit"), "yes")
    assert (shown.title, shown.members[1].name) == ("dir", "dir #2")
    assert (shown.chat[0].speaker, shown.chat[0].text) == ("dir #2", "dir")
    for text in (shown.chat[1].text, shown.members[2].tags[-1].text, shown.next_step.text):
        assert "dir #2" in text
    assert any(line.startswith("Ben") and "dir #2" in line for line in told)
    assert sent == ["dir", ("dir",)]


async def test_a_removal_takes_nobody_whom_its_question_did_not_name(evening, tmp_path):
    ada, ben = await evening.gather("Ben")
    presenter = RoomPresenter(Lifecycle(ada, Home(tmp_path)), ada.scene, by_key, Settings)
    question = do(do(presenter, "remove"), "1")
    ada.room.hand_on(named(ada.scene, "Ben").handle)
    room = await scene(ben, RoomScene, lambda room: room.invites)
    evening.join("Cy", next(iter(room.invites)))
    await scene(ada, RoomScene, seated(3))
    with pytest.raises(Problem, match="since you were asked"):
        do(question, "yes")
    assert ada.room.removal(named(ada.scene, "Ben").handle).falling == ("Cy",)


async def test_a_guest_is_offered_nothing_that_they_can_never_do(presenter_of):
    presenter = presenter_of(as_guest(room_of(player("Ben", kept_by="Ada")), host=None))
    presenter.owner.guest = True
    shown = presenter.present()
    for id in ("host", "online", "web", "web:off", "ssh", "ssh:off"):
        assert shown.action(id).refusal and not shown.action(id).keys
    assert "Enter" not in repr(do(presenter, "help").present().lines)
    assert shown.offers("forget")  # by SSH
    presenter.how = by_touch
    assert not presenter.present().action("forget")


async def test_shutting_one_door_takes_only_its_own_guests_out_of_a_series(evening, tmp_path):
    ada = await evening.host(series=ROUND_ROBIN)
    for name, door_pass in (("Ben", ""), ("Sam", ada.door_pass), ("Pia", ada.door_pass)):
        await scene(guest := evening.join(name, door_pass=door_pass), RoomScene)
        guest.room.set_ready(True)
    room = await scene(ada, RoomScene, ready(4))
    ada.room.start()
    playing = await until(lambda: ada._room.room.series.playing)
    owner = Lifecycle(ada, Home(tmp_path))
    for keeper, kind, name in ((owner.ssh, DoorKind.SSH, "Sam"), (owner.web, DoorKind.WEB, "Pia")):
        keeper.door = web_door({}, [named(room, name).handle])
        ada.set_door_port(kind, 1)

    def withdrawn():
        entrants = playing.series.entrants
        keys = {entrants[at].key.hex() for at in ada._room.room.series.shown.withdrawn}
        return {each.name for each in room.players if each.handle in keys}

    await owner.ssh.shut()
    assert await until(withdrawn) == {"Sam"}
    await owner.web.shut()
    await until(lambda: withdrawn() == {"Sam", "Pia"})
