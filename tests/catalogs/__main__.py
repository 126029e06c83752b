"""With no arguments, checks every catalog. With `update [CODE...]`, updates or starts them."""

import sys
from pathlib import Path

from hatch_build import LOCALES
from tests.catalogs.checks import faults
from tests.catalogs.files import start, update
from tests.catalogs.source import extracted

MAX_SHOWN = 40
ROOT = Path(__file__).parents[2]


def main(arguments):
    source = extracted(ROOT, ("netcore", "tui", "website"))
    match arguments:
        case []:
            found = list(faults(source, LOCALES))
            more = [f"...and {len(found) - MAX_SHOWN} more"] if len(found) > MAX_SHOWN else []
            return "\n".join(found[:MAX_SHOWN] + more) or None
        case ["update", *new_codes]:
            try:
                for code in new_codes:
                    start(LOCALES, code)
                return update(source, LOCALES)
            except ValueError as error:
                return str(error)
    return __doc__


sys.exit(main(sys.argv[1:]))
