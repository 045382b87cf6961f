"""Telling whether two files are of one well, by its UWI or API number as well as by its name."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.wells.names import mention, name_key, name_parts, same_well
from core.wells.site import NO_SITE, Site

API_WELL, API_SIDETRACK = 10, 12
"""How many digits of an API number tell the surface hole, and how many its sidetrack."""

FAR_DEGREES, FAR_M = 0.05, 5_000
_DOMINION = re.compile(r"[1-2]?[0-9a-z]{2}\d{9}[we]\d{1,3}|[23]?\d\d[a-p]\d{3}[a-l0-9]\d{2,3}[a-p0-9]\d{4,5}")


@functools.lru_cache(maxsize=65536)
def _standard(identifier: str) -> tuple[str, str] | None:
    """The system that an identifier belongs to, and its standard spelling; None if it can tell no well apart.

    >>> _standard("5-123-37066"), _standard("100/12-34-012-34W5/00"), _standard("1")
    (('api', '0512337066'), ('dominion', '100123401234w5'), None)
    """
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", identifier).casefold())
    if len(letters) < 4 or len(set(letters)) < 2 or not re.search(r"\d", letters):
        return None
    digits = letters.isdecimal() and "/" not in identifier
    if digits and 9 <= len(letters) <= 14:
        # A spreadsheet drops the leading zero of a state's code.
        return "api", letters.zfill(len(letters) + len(letters) % 2)[:API_SIDETRACK]
    if _DOMINION.fullmatch(letters):
        return "dominion", re.sub(r"(?<=[we]\d)\d*$", "", letters)
    return ("number", letters.lstrip("0")) if digits else ("name", " ".join(name_parts(identifier)))


def _numbers(name: str, *identifiers: str) -> tuple[tuple[str, str], ...]:
    """A table's name for a well may itself be a UWI or an API number."""
    named, stated = _standard(name), tuple(filter(None, map(_standard, identifiers)))
    return (*stated, named) if named and named[0] in ("api", "dominion") else stated


@functools.lru_cache(maxsize=65536)
def _keys(name: str, *identifiers: str) -> frozenset[object]:
    numbers = _numbers(name, *identifiers)
    holes = {(system, number[:API_WELL] if system == "api" else number) for system, number in numbers}
    return frozenset({*holes, *(name_key(each) for each in (name, *filter(_standard, identifiers)) if each)})


@dataclass(frozen=True)
class Identity:
    """What a file calls a well, and what else it says of it."""

    name: str
    site: Site = NO_SITE

    @property
    def numbers(self) -> tuple[tuple[str, str], ...]:
        """Its identifiers, each with its system."""
        return _numbers(self.name, self.site.uwi, self.site.api)

    @property
    def is_short(self) -> bool:
        """Whether the name is one that every lease has a well of, such as 1 or A-2."""
        return len(name_parts(self.name)) <= 2 and not re.search(r"[^\W\d_]{3}", self.name)

    @property
    def keys(self) -> frozenset[object]:
        """What to look it up by. Two identities of one well always share a key."""
        return _keys(self.name, self.site.uwi, self.site.api)

    def _comparisons(self, other: "Identity") -> Iterator[tuple[str, bool]]:
        """For each pair of identifiers of one system, the system and whether they agree."""
        for system, number in self.numbers:
            for other_system, other_number in other.numbers:
                length = min(len(number), len(other_number)) if system == "api" else None
                if system == other_system:
                    yield system, number[:length] == other_number[:length]

    def differs_from(self, other: "Identity") -> bool:
        """Whether the two are known to be different wells, whatever they are called."""
        if agreements := [agree for _, agree in self._comparisons(other)]:
            return not any(agreements)
        if not (self.is_short and other.is_short):
            return False
        ours, theirs = self.site, other.site
        pairs = (ours.lease, theirs.lease), (ours.field, theirs.field)
        return any(all(pair) and not same_well(*pair) for pair in pairs) or _far_apart(ours, theirs)

    def is_same(self, other: "Identity") -> bool:
        """Whether the two are one well: by name unless their identifiers differ, or else by an identifier.

        >>> first, second = Identity("1", Site(uwi="15-001-00001")), Identity("1", Site(uwi="15-003-00002"))
        >>> first.is_same(second), first.is_same(Identity("Alder 1", Site(api="150010000100")))
        (False, True)
        """
        if self.name and same_well(self.name, other.name):
            return not self.differs_from(other)
        shared = any(agree for _, agree in self._comparisons(other))
        if shared and _may_be_one(self._plain_name, other._plain_name):
            return True
        return any(
            same_well(identifier, second.name) and _standard(identifier) and not first.differs_from(second)
            for first, second in ((self, other), (other, self))
            for identifier in first.site.identifiers
        )

    @property
    def _plain_name(self) -> str:
        """The name without any identifier in it."""
        name = self.name
        for identifier in self.site.identifiers:
            name = name.removesuffix(f" ({identifier})")
        return "" if _standard(name) in self.numbers and not re.search(r"[/ ]", name) else name

    def told_apart(self) -> str:
        """The name with whatever sets this well apart from another of that name."""
        mark = next(iter(self.site.identifiers), "") or self.site.lease or self.site.field
        return f"{self.name} ({mark})" if mark and mark != self.name else self.name


def _may_be_one(first: str, second: str) -> bool:
    """Headers are copied from well to well, identifier and all. Names with other numbers give that away."""
    if 1 in (mention(first, second), mention(second, first)):
        return False
    ours, theirs = ({part for part in name_parts(name) if part.isdigit()} for name in (first, second))
    return ours <= theirs or theirs <= ours


def _far_apart(first: Site, second: Site) -> bool:
    if first.latitude and first.longitude and second.latitude and second.longitude:
        return max(abs(first.latitude - second.latitude), abs(first.longitude - second.longitude)) > FAR_DEGREES
    if (ours := first.xy_m) and (theirs := second.xy_m) and first.crs == second.crs:
        return max(abs(ours[0] - theirs[0]), abs(ours[1] - theirs[1])) > FAR_M
    return False


def group_wells(identities: Sequence[Identity]) -> list[list[int]]:
    """The positions of the identities, grouped by well. One that could be either of two wells joins neither.

    >>> group_wells([Identity("1", Site(uwi=uwi)) for uwi in ("15-001-00001", "15-003-00002", "1500100001", "")])
    [[0, 2], [1], [3]]
    """
    groups: list[list[int]] = []
    # Thousands of wells may be called 1. They are filed by what tells them apart, so that few pairs are compared.
    filed: dict[object, dict[frozenset[str], dict[object, set[int]]]] = {}
    for position in sorted(range(len(identities)), key=lambda position: not identities[position].site.identifiers):
        identity = identities[position]
        systems, site = frozenset(system for system, _ in identity.numbers), identity.site
        lease = name_key(site.lease) if site.lease and identity.is_short and not systems else None
        nearby = {
            number
            for key in identity.keys
            for theirs, by_lease in filed.get(key, {}).items()
            if key != name_key(identity.name) or systems.isdisjoint(theirs)
            for each in ((lease, None) if lease and not theirs else by_lease)
            for number in by_lease.get(each, ())
        }
        fits = (
            number
            for number in nearby
            if any(identity.is_same(identities[each]) for each in groups[number])
            and not any(identity.differs_from(identities[each]) for each in groups[number])
        )
        fitting = list(itertools.islice(fits, 2))
        number = fitting[0] if len(fitting) == 1 else len(groups)
        if number == len(groups):
            groups.append([])
        groups[number].append(position)
        for key in identity.keys:
            filed.setdefault(key, {}).setdefault(systems, {}).setdefault(lease, set()).add(number)
    return sorted(map(sorted, groups))


def distinct_names(identities: Sequence[Identity]) -> list[str]:
    """A name for each of some different wells. Those that share one get their identifier, or else a number."""
    holders: dict[tuple[str, ...], int] = {}
    for identity in identities:
        holders[name_key(identity.name)] = holders.get(name_key(identity.name), 0) + 1
    names, copies = [], dict[tuple[str, ...], int]()
    for identity in identities:
        name = identity.told_apart() if holders[name_key(identity.name)] > 1 else identity.name
        copy = copies[name_key(name)] = copies.get(name_key(name), 0) + 1
        names.append(name if copy == 1 else f"{name} ({copy})")
    return names
