"""What the site's build checks before it has anything to build."""

import re
import shutil
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from website.build import downloads, iroh
from website.build.__main__ import main
from website.build.tools import ROOT, BuildError


def test_each_pinned_library_is_one_that_a_terminal_may_have():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = {canonicalize_name(r.name): r for r in map(Requirement, project["dependencies"])}
    pins = dict(re.findall(r"(?m)^(\S+)==(\S+) --hash=", downloads.REQUIREMENTS.read_text()))
    assert pins.keys() - allowed.keys() == {"mdurl"}  # which comes with markdown-it-py
    assert all(pins[name] in allowed[name].specifier for name in pins.keys() & allowed.keys())


def test_a_download_with_another_hash_stops_the_build_and_is_not_kept(tmp_path):
    archive = tmp_path / f"pyodide-{downloads.PYODIDE.version}.tgz"
    archive.write_bytes(b"something else")
    with pytest.raises(BuildError, match="does not have the pinned hash"):
        downloads.from_npm(downloads.PYODIDE, tmp_path)
    assert not archive.exists()


@pytest.mark.skipif(not shutil.which("sh"), reason="it needs a shell")
@pytest.mark.parametrize(
    ("missing", "told"),
    [
        *((name, f"{name} is not installed") for name in ("cargo", "rustc", "clang", "llvm-ar")),
        ("the target", "rustup target add wasm32-unknown-unknown"),
    ],
)
def test_a_missing_tool_is_named(tmp_path, monkeypatch, missing, told):
    for name in {"cargo", "rustc", "clang", "llvm-ar"} - {missing}:
        (tmp_path / name).write_text(f"#!/bin/sh\necho {tmp_path / 'no-such-target'}\n")
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=told):
        iroh.compile_iroh(tmp_path)


def test_a_relay_that_is_no_url_stops_the_build():
    with pytest.raises(SystemExit, match="URL"):
        main(["ftp://relay.example.org"])
