"""How an SSH guest names their language. Nothing but an installed language's code comes of it."""

from collections.abc import Mapping

from netcore.phrases import phrase
from tui import locales
from tui.locales.system import VARIABLES, named_in

SIGN = "+"  # as in "Robin+de", which any SSH app can send, and before the password
MAX_VARIABLE = 200  # bytes that are read of each


def split_user_name(user_name: str) -> tuple[str, str | None]:
    """Return a user name without the language at its end, and that language if there is one."""
    name, sign, ending = user_name.rpartition(SIGN)
    code = next((code for code in locales.codes() if code.lower() == ending.lower()), None)
    return (name, code) if sign and code else (user_name, None)


def sent_in(variables: Mapping[bytes, bytes]) -> str | None:
    """Return the language that a client's variables name, if any. An unknown one is English."""
    sent = {name: variables.get(name.encode(), b"")[:MAX_VARIABLE] for name in VARIABLES}
    named = named_in({name: value.decode(errors="replace") for name, value in sent.items()})
    return (locales.first_installed(named) or locales.ENGLISH) if named else None


def how_to_ask_for_others() -> list[str]:
    """Say in each language but the host's how to ask for it."""
    lines = []
    for code, name in locales.installed().items():
        # Translators: ASCII is safest, since some clients show ä as a number here.
        how = phrase(
            "{language}: add {ending} to your user name.", language=name, ending=SIGN + code
        )
        if code != locales.current_code():
            lines.append(locales.say_in(code, how))
    return lines
