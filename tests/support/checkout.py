"""A copy of the checkout, to build or to install from."""

import shutil

from tests.support.processes import ROOT

_NOT_NEEDED = (".*", "tests", "docs")
_MADE = ("__pycache__", "*.mo", "*.d.ts", "node_modules", "build", "target")  # some gigabytes


def copy_of_the_checkout(folder):
    """What a wheel is built from, with no compiled catalog."""
    left_out = shutil.ignore_patterns(*_NOT_NEEDED, *_MADE)
    copy = shutil.copytree(ROOT, folder / "checkout", ignore=left_out)
    shutil.copy(ROOT / ".gitignore", copy)
    return copy
