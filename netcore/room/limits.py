"""How large a room can be."""

from netcore.rate import Rate

MAX_PRESENT = 16
MAX_MEMBERS = 64  # whom one member links to, lists, or has let in and not seen go
# Of admissions ever, and as many vouches: the founder's own; those of each of the founder's guests
# and all who came in through them; and half as many with each further step from the founder.
MAX_ADMISSIONS = 1_024
MAX_TABLES = MAX_PRESENT // 2  # side by side
MAX_BOTS = 7
MAX_WATCHERS = 16  # spectators who are not members
MAX_ADDRESSES = 8  # for one person
MAX_SERIES_WINS = 20  # the N of first-to
MAX_SERIES_LENGTH = 50  # the N of winner-stays
MAX_SERIES_GAMES = 250  # draws and forfeits included
MAX_SERIES_STATEMENTS = 300  # by one signer in one series
MAX_SERIES_KEPT = MAX_PRESENT  # a member's own series; each late friend makes a new one
MAX_SERIES_KNOWN = 2 * MAX_PRESENT  # other members' series
MAX_BLOCKED = 256
MAX_LOGS_OFFERED = 1_000  # by one member
OFFERS_A_FRAME = 80
MAX_LISTED_DUELS = 50  # unfinished ones; any others still count

# How fast one author's statements are passed on; the rest wait.
STATEMENTS = Rate(per_second=10, burst=40)
