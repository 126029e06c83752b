"""Line mode cuts nothing in silence. An SSH guest's is the same program as anyone's."""

from tests.tui.ssh.client import needs_openssh


@needs_openssh
def test_long_chat_and_names_are_refused_or_their_cut_is_told(clients):
    host = clients.open_table(f"--plain --room {'r' * 40}", terminal=True)
    asked = clients.ssh("sam", term="dumb")
    named = clients.ssh("Bartholomew-the-Bold", "-T")
    assert f'shortened to "{"r" * 32}"' in host.expect("(?s)Bartholomew-the-").string
    named.expect('shortened to "Bartholomew-the-"')
    asked.expect("What should the others call you")
    for speaker, line, fit in [
        (asked, "s" * 17, 16),
        (named, f"say {'x' * 201}", 200),
        (named, f"say {'山' * 1_000}", 100),
        (named, f"name {'山' * 9}", 8),
        (host, f"title {'t' * 33}", 32),
    ]:
        speaker.type(line)
        speaker.expect(f"too long: only {fit} characters")
    asked.type("Sam")
    asked.expect(r"Sam \(you\)")
    named.type(f"say {'y' * 200}")
    assert host.expect(r"Chat from Bartholomew-the-: (\w+)\n")[1] == "y" * 200
