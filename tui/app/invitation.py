"""The top of the room's screen, which says how friends can join."""

from collections.abc import Iterator

from textual.content import Content

from netcore.client.scenes import RoomScene
from tui.lifecycle import Lifecycle
from tui.present.waiting import online_notice
from tui.present.words import invites_in
from tui.quoting import command

_Ranked = tuple[int, Content]  # When rows are short, the lines of the highest rank are dropped.


def invitation(
    scene: RoomScene, lifecycle: Lifecycle, which: int, columns: int, rows: int
) -> list[Content]:
    """Return at most `rows` lines, showing invite number `which`.

    Each thing to pass on to a friend has a line to itself, so that it can be selected cleanly.
    """
    lines = list(_lines(scene, lifecycle, which, columns))
    kept = sorted(range(len(lines)), key=lambda at: lines[at][0])[: max(rows, 1)]
    return [lines[at][1] for at in sorted(kept)]


def _lines(scene: RoomScene, lifecycle: Lifecycle, which: int, columns: int) -> Iterator[_Ranked]:
    if invites := list(invites_in(scene).items()):
        invite, where = invites[which % len(invites)]
        lead, line = "Friends run this to join", command("monsterboo", "join", invite)
        if invite == scene.online_invite:
            lead = "Read out the seven words, or send this line"
        if len(line) > columns - 2:  # a command that wraps would be pasted as two
            lead, line = "Friends put this after `monsterboo join`", command(invite)
        yield 3, Content.assemble(lead, (f" ({where})", "$muted"))
        yield 0, Content.styled(line, "bold $accent")
        if links := list(_invite_links(scene, which, len(invites))):
            yield 5, Content("  ").join(links)
    if (door := lifecycle.door) and door.password:
        copy = Content.from_markup("[@click=screen.copy_door][b]D[/] copy[/]")
        yield 2, Content.assemble(f"Or by SSH, with the password {door.password}. ", copy)
        yield 1, Content.styled(door.command, "bold $accent")
        yield 4, Content.styled(f"Host key {door.fingerprint}", "$muted")
    if not scene.is_member:
        yield 1, Content(f"You are watching {scene.players[0].name}'s table.")
    if scene.online:
        yield 2, Content.styled(online_notice(scene.online.relays), "$muted")
    if lifecycle.banner:
        yield 0, Content.styled(lifecycle.banner, "bold $accent")


def _invite_links(scene: RoomScene, which: int, invites: int) -> Iterator[Content]:
    if invites > 1:
        yield Content.assemble(
            (f"Invite {which % invites + 1} of {invites}. ", "$muted"),
            Content.from_markup("[@click=screen.next_invite][b]N[/] next network[/]"),
        )
    if scene.can_go_online:
        yield Content.from_markup(
            "[@click=screen.go_online][b]G[/] go online, for friends anywhere[/]"
        )
