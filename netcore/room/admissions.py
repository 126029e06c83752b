"""What one member signs about the others: letting them in, vouching for them, removing them."""

from collections import defaultdict
from collections.abc import Iterable

from netcore.room.gossip import RoomGossip
from netcore.room.ledger import subject_of
from netcore.room.limits import MAX_MEMBERS
from netcore.room.statements import Key, Statement, StatementKind
from netcore.room.status import Activity
from netcore.table.charter import Member


class Admissions:
    """Signs this member's admissions, vouches and removals, and follows their effects."""

    def __init__(self, gossip: RoomGossip) -> None:
        self._gossip, self._ledger, self._me = gossip, gossip.ledger, gossip.me
        # Whom we saw at each of our games.
        self._seen_at: defaultdict[bytes, set[Key]] = defaultdict(set)
        self._facts_seen = 0
        self._listed: set[Key] = set()  # the members whom we had heard from when we last looked
        self.needs_new_invite = False  # someone who may know the invite has been removed

    def is_shut_out(self, member: Member) -> bool:
        """Return whether we refuse to admit this member, who is blocked or was removed for good."""
        blocked = member.fingerprint in self._gossip.blocked
        out = member.seat_key not in self._ledger
        return blocked or (out and self._ledger.is_shut_out(member.seat_key, self._me))

    def admit(self, member: Member, pledged: bytes, *, door_guest: bool) -> bool:
        """Let a newcomer in.

        Return False if we have admitted as many as we may. Raises Malformed.
        """
        if member.seat_key in self._ledger:
            return True
        entries = self._ledger.members.values()
        guests = sum(entry.by == self._me and not entry.door_guest for entry in entries)
        said = [member.wire(), int(door_guest), pledged]
        return guests < MAX_MEMBERS and self._gossip.record(StatementKind.ADMISSION, said)

    def removed_with(self, key: Key) -> list[Key]:
        """Return who would stop being a member if we removed this person, them included."""
        after = self._ledger.trying([self._gossip.sign(StatementKind.REMOVAL, key)], trusted=True)
        return [each for each in self._ledger.members if each not in after]

    def remove(self, key: Key, keeping: Iterable[Key] = ()) -> None:
        """Remove a member, but vouch for those in `keeping`, who would otherwise go with them.

        The vouches come first, so that nobody sees those members drop out for a moment.
        """
        if self._ledger.can_remove(self._me, key):
            for each in keeping:
                self._vouch(each)
            self._gossip.record(StatementKind.REMOVAL, key)

    def note_removal(self, removal: Statement) -> list[Key] | None:
        """Return whom a new removal has put out, or None if we do not list its subject."""
        ledger, subject = self._ledger, subject_of(removal)
        if subject == removal.author:
            self._listed.discard(subject)
        if subject not in self._listed:
            return None
        removed = [key for key in ledger.admitted if key in self._listed and key not in ledger]
        self._listed.difference_update(removed)
        # Not every removal counts, or any member could spoil the invite at will by removing keys of
        # their own.
        ours = any(ledger.admitted[key].by == self._me for key in removed)
        if ours or (removed and removal.author in (self._me, ledger.founder)):
            self.needs_new_invite = True
        return removed

    def work(self, present: Iterable[Key]) -> None:
        """Vouch for everyone with whom we have finished a game."""
        gossip, ledger = self._gossip, self._ledger
        self._listed = gossip.statuses.keys() & ledger.members
        if (own := gossip.statuses[self._me]).activity is Activity.PLAYING:
            there = (key for key in present if gossip.statuses[key].game == own.game)
            self._seen_at[own.game].update(there)
        for game in [game for game in self._seen_at if gossip.log_index.has_own_result(game)]:
            players = gossip.log_index.results[game].players or ()
            for key in sorted(self._seen_at.pop(game)):
                if ledger.admitted[key].member.fingerprint in players:
                    self._vouch(key)
        if ledger.old_members and self._facts_seen != len(ledger.facts):
            self._restate_format_2()
            self._facts_seen = len(ledger.facts)

    def _restate_format_2(self) -> None:
        """Sign the memberships and removals of a format 2 file anew, as far as we may.

        A newcomer then finds the same members as we have.
        """
        ledger = self._ledger
        for key in sorted(ledger.unchained()):
            self._vouch(key)
        for key in sorted(ledger.old_removals - {self._me, ledger.founder}):
            if self._me in (ledger.founder, ledger.admitted[key].by):
                self._gossip.record(StatementKind.REMOVAL, key)

    def _vouch(self, key: Key) -> None:
        """Vouch for a member, unless we have already admitted, vouched for or removed them.

        Nobody vouches for a door guest, who has to go when their host does.
        """
        ledger, me = self._ledger, self._me
        if key not in ledger or ledger.members[key].door_guest or self._gossip.is_blocked(key):
            return
        if key not in (me, ledger.founder) and not ledger.has_spoken_of(me, key):
            self._gossip.record(StatementKind.VOUCH, key)
