"""Corrects the dependencies where markers cannot tell which wheels this system takes.

No marker tells musl or an old glibc from the Linux that iroh's wheels are for, and it has only
wheels, so there it is left out. Nor does one tell a 32-bit Python on a 64-bit Windows.
"""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags
from packaging.requirements import Requirement

IROH_WHEELS = {"manylinux_2_28_x86_64", "manylinux_2_28_aarch64", "macosx_11_0_arm64", "win_amd64"}
WINDOWS_32 = {"sys_platform": "win32", "platform_machine": "x86"}


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        listed = map(Requirement, self.config["dependencies"])
        metadata["dependencies"] = [_corrected(each) for each in listed if not _would_fail(each)]


def _would_fail(requirement: Requirement) -> bool:
    wanted = requirement.marker is None or requirement.marker.evaluate()
    return requirement.name == "iroh" and wanted and IROH_WHEELS.isdisjoint(tags.platform_tags())


def _corrected(requirement: Requirement) -> str:
    marker = requirement.marker
    if marker and "win32" in tags.platform_tags() and marker.evaluate(WINDOWS_32):
        return f"{requirement.name}{requirement.specifier}"
    return str(requirement)
