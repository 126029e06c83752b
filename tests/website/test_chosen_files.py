"""The worker copies only the start of a huge file, which has to be all that Python would read."""

import re

from netcore.formats.framing import MAX_FILE, MAX_RECORD, frame
from tests.support.processes import ROOT
from tui.web.replay_page import MAX_LOG


def test_the_copy_of_a_chosen_file_goes_past_the_last_record_that_is_read():
    source = (ROOT / "website" / "worker" / "worker.js").read_text(encoding="utf-8")
    copied = eval(re.search(r"const MAX_CHOSEN_BYTES = ([\d *+]+);", source)[1])
    framing = len(frame(0)) - 1
    assert max(MAX_FILE + MAX_RECORD + framing, MAX_LOG) < copied < 1.1 * MAX_FILE
