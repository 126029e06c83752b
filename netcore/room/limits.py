"""How large a room can be."""

from netcore.rate import Rate

MAX_PRESENT = 16
MAX_MEMBERS = 64  # present or not
MAX_ADMISSIONS = 400  # ever, and so at most as many removals
MAX_TABLES = MAX_PRESENT // 2  # side by side
MAX_BOTS = 7
MAX_WATCHERS = 16  # who are not members
MAX_ADDRESSES = 8  # for one person
MAX_SERIES_WINS = 20  # the N of first-to
MAX_SERIES_LENGTH = 50  # the N of winner-stays
MAX_SERIES_GAMES = 250  # replays and forfeits included
MAX_LOGS_OFFERED = 1_000  # by one member
OFFERS_A_FRAME = 80
MAX_LISTED_DUELS = 50  # unfinished ones; any others still count

STATEMENTS = Rate(per_second=10, burst=40)  # of one author that are passed on; the rest wait
