"""Usage: python -m website.build [RELAY...]. With no relay, the site uses iroh's public ones."""

import hashlib
import sys

from netcore.address import RelayUrl
from netcore.errors import Problem
from website.build import site
from website.build.tools import ROOT, BuildError

SITE, WORK = ROOT / "build" / "site", ROOT / "build" / "work"


def main(arguments: list[str]) -> None:
    try:
        relays = " ".join(map(str, RelayUrl.parse_list(" ".join(arguments))))
        WORK.mkdir(parents=True, exist_ok=True)
        files = site.whole_site(*site.program(WORK), relays)
    except (Problem, BuildError) as error:
        sys.exit(str(error))
    site.write(SITE, files)
    print(f"The site is in {SITE.relative_to(ROOT)}.")
    print(f"Its relays: {relays}" if relays else "It uses iroh's public relays.")
    print(f"Its {site.SUMS} has the SHA-256 {hashlib.sha256(files[site.SUMS]).hexdigest()}")


if __name__ == "__main__":
    main(sys.argv[1:])
