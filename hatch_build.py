"""Leaves iroh out where it could not be installed, so that the rest can be.

It has only wheels, and no marker tells musl or an old glibc from the Linux that they are for.
"""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags
from packaging.requirements import Requirement

IROH_WHEELS = {"manylinux_2_28_x86_64", "manylinux_2_28_aarch64", "macosx_11_0_arm64", "win_amd64"}


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        listed = self.config["dependencies"]
        metadata["dependencies"] = [each for each in listed if not _would_fail(Requirement(each))]


def _would_fail(requirement: Requirement) -> bool:
    wanted = requirement.marker is None or requirement.marker.evaluate()
    return requirement.name == "iroh" and wanted and IROH_WHEELS.isdisjoint(tags.platform_tags())
