"""Each system is asked only for what has a wheel there."""

import tomllib

import pytest
from packaging import markers, tags
from packaging.requirements import Requirement

from hatch_build import Dependencies
from tests.support.processes import ROOT


@pytest.mark.parametrize(
    ("system", "machine", "tag", "required"),
    [
        ("linux", "x86_64", "manylinux_2_28_x86_64", True),
        ("linux", "aarch64", "manylinux_2_28_aarch64", True),
        ("darwin", "arm64", "macosx_11_0_arm64", True),
        ("win32", "AMD64", "win_amd64", True),
        ("linux", "x86_64", "musllinux_1_2_x86_64", False),
        ("linux", "x86_64", "manylinux_2_17_x86_64", False),
        ("linux", "armv7l", "manylinux_2_28_armv7l", False),
        ("darwin", "x86_64", "macosx_11_0_x86_64", False),
        ("win32", "ARM64", "win_arm64", False),
        ("win32", "AMD64", "win32", False),
        ("freebsd14", "amd64", "freebsd_14_amd64", False),
    ],
)
def test_iroh(monkeypatch, system, machine, tag, required):
    installed = {each.name for each in required_on(monkeypatch, system, machine, tag)}
    assert "textual" in installed and ("iroh" in installed) == required


@pytest.mark.parametrize(
    ("system", "machine", "tag", "has_wheel"),
    [
        ("darwin", "x86_64", "macosx_11_0_x86_64", False),
        ("win32", "x86", "win32", False),
        ("win32", "AMD64", "win32", False),
        ("win32", "AMD64", "win_amd64", True),
        ("darwin", "arm64", "macosx_11_0_arm64", True),
        ("linux", "x86_64", "manylinux_2_28_x86_64", True),
    ],
)
def test_cryptography_49(monkeypatch, system, machine, tag, has_wheel):
    required = required_on(monkeypatch, system, machine, tag)
    limits = [each.specifier for each in required if each.name == "cryptography"]
    assert all("48.0.1" in limit for limit in limits)
    assert all("49.0.0" in limit for limit in limits) == has_wheel


def required_on(monkeypatch, system, machine, tag):
    there = markers.default_environment() | {"sys_platform": system, "platform_machine": machine}
    monkeypatch.setattr(markers, "default_environment", lambda: dict(there))
    monkeypatch.setattr(tags, "platform_tags", lambda: [tag])
    config = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["metadata"]
    metadata = {}
    Dependencies(str(ROOT), config["hooks"]["custom"]).update(metadata)
    listed = map(Requirement, metadata["dependencies"])
    return [each for each in listed if not each.marker or each.marker.evaluate(there)]
