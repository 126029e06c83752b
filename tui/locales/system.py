"""The languages that a person has told their system they prefer."""

import sys
from collections.abc import Mapping
from pathlib import Path

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # the first that is set decides
_MAC_PREFERENCES = "~/Library/Preferences/.GlobalPreferences.plist"


def named_in(environment: Mapping[str, str]) -> list[str]:
    """Return the languages that the variables name, best first."""
    value = next(filter(None, map(environment.get, VARIABLES)), None)
    return value.split(":") if value else []


def preferred_languages(environment: Mapping[str, str]) -> list[str]:
    """Return those that the variables name, or else those of the system's own settings."""
    return named_in(environment) or _of_the_system()


def _of_the_system() -> list[str]:
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return _of_a_mac() if sys.platform == "darwin" else []


def _of_a_mac() -> list[str]:
    import plistlib

    try:
        preferences = plistlib.loads(Path(_MAC_PREFERENCES).expanduser().read_bytes())
        return list(map(str, preferences["AppleLanguages"]))
    except Exception:  # plistlib raises many kinds for a damaged file, and English will do
        return []
