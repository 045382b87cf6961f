"""The names and identifiers in the logs of a study's wells, so that a file can be matched by UWI as well as by name."""

from collections.abc import Callable, Sequence
from typing import Any

from core.wells.identity import Identity
from core.wells.names import name_key

Entry = dict[str, Any]
"""A table of the study's `[[wells]]`."""


class KnownWells:
    """Finds the entries that a file's well may be. `look_up` gives what an entry's logs say of it."""

    def __init__(self, entries: list[Entry], look_up: Callable[[Entry], Identity]) -> None:
        self.entries, self._look_up = entries, look_up
        self._named: dict[object, list[Entry]] = {}
        self._keyed: dict[object, list[Entry]] = {}
        self._identities: dict[str, Identity] = {}
        for entry in entries:
            self._named.setdefault(name_key(entry["name"]), []).append(entry)

    def add(self, entry: Entry, identity: Identity) -> None:
        """A new well of the study."""
        self.entries.append(entry)
        self._named.setdefault(name_key(entry["name"]), []).append(entry)
        self.learn(entry, identity)

    def learn(self, entry: Entry, identity: Identity) -> None:
        """Add what a file says of an entry's well to its known identity."""
        if known := self._identities.get(entry["name"]):
            identity = Identity(known.name or identity.name, known.site.filled_from(identity.site))
        self._identities[entry["name"]] = identity
        for key in identity.keys:
            if not any(each is entry for each in self._keyed.setdefault(key, [])):
                self._keyed[key].append(entry)

    def named(self, name: str) -> Entry | None:
        """The entry that the study calls this, in any spelling."""
        alike = self._named.get(name_key(name), []) if name else []
        return min(alike, key=lambda entry: entry["name"] != name, default=None)

    def identity(self, entry: Entry) -> Identity:
        """What the entry's logs say of their well."""
        if entry["name"] not in self._identities:
            self.learn(entry, self._look_up(entry))
        return self._identities[entry["name"]]

    def matches(self, wells: Sequence[Identity], *, by_old_name: bool) -> list[list[Entry]]:
        """For each of a file's wells, the entries that it could be.

        `by_old_name`, a renamed entry still matches the name in its logs. Looking an entry up may mean reading
        its logs, so that is done only where the study's own names leave a doubt.
        """
        names = {name_key(well.name) for well in wells}
        unsettled = any(well.site.identifiers or (by_old_name and not self.named(well.name)) for well in wells)
        for entry in self.entries:
            own, stem = name_key(entry["name"]), name_key(entry["name"].rpartition(" (")[0])
            if (stem in names and entry["name"].endswith(")")) or (unsettled and own not in names):
                self.identity(entry)
        return [self._matches(well, by_old_name=by_old_name) for well in wells]

    def _matches(self, wanted: Identity, *, by_old_name: bool) -> list[Entry]:
        found = []
        comparable = wanted.numbers or wanted.is_short
        if (entry := self.named(wanted.name)) and not (comparable and wanted.differs_from(self.identity(entry))):
            found.append(entry)
        for entry in (entry for key in wanted.keys for entry in self._keyed.get(key, ())):
            known = self.identity(entry)
            # Two wells of one name were told apart, whereas a well that the user renamed has no such mark.
            marked = entry["name"] == known.told_apart() != known.name
            numbered = wanted.site.identifiers and known.site.identifiers
            renamed = name_key(known.name) == name_key(wanted.name) and not (marked or numbered)
            skipped = renamed and (found or not by_old_name)
            if not skipped and known.is_same(wanted) and not any(each is entry for each in found):
                found.append(entry)
        if not wanted.site.identifiers:
            return found
        found = [each for each in found if self.identity(each).site.identifiers] or found
        return [each for each in found if each is self.named(wanted.name)] or found
