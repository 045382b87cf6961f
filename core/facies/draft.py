"""A scheme while it is being edited: a row for each facies of the legend, with the clusters that it holds."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import Any

from pydantic import BaseModel, ValidationError

from core.base.errors import InputError
from core.base.validation import cause_of, form_refusal
from core.facies.legend import Facies
from core.facies.rock_colours import plainest_first, rock_styles
from core.facies.scheme import COLOUR, LARGEST_CODE, Rule, Scheme, SchemeFacies, core_key
from core.facies.scheme_legend import kind_of, scheme_colours
from core.wells.lithology import rock_title

CODE_STEP = 10
_POOR = re.compile("bad|tight|cement|calc|clay|shal|mud|silt|argil", re.IGNORECASE)
_REMEDIES = {
    "code": f"give it a whole number from 0 to {LARGEST_CODE:,} as its code",
    "colour": "its colour is not one. Pick one, or type it like #4477aa",
    "name": "its name may have 200 characters at most",
}


class Row(BaseModel):
    """One facies. `fields` are those of a `SchemeFacies` as they were typed, and so may not be valid.

    `was` is its code in the study's scheme. A cluster that is not in the scheme has the fields that it was `given`,
    and joins the scheme once they are changed or another cluster is put with it.
    """

    key: int
    fields: dict[str, Any]
    clusters: list[int] = []
    was: int | None = None
    given: dict[str, Any] | None = None

    @property
    def in_scheme(self) -> bool:
        return self.given != self.fields

    @property
    def title(self) -> str:
        return f"'{self.fields['name']}'" if self.fields["name"] else f"Facies {self.fields['code']}"

    def facies(self) -> SchemeFacies:
        try:
            return SchemeFacies(**self.fields)
        except ValidationError as error:
            fault = error.errors()[0]
            remedy = _REMEDIES.get(str(fault["loc"][0])) or cause_of(fault).words().rstrip(".")
            raise InputError(f"{self.title}: {remedy}.") from None


def fields_of(facies: Facies | SchemeFacies, **changes: Any) -> dict[str, Any]:
    """A row's fields for a facies of the legend or of a scheme."""
    fields = {key: getattr(facies, key) for key in SchemeFacies.model_fields}
    return fields | {"core": list(facies.core), "pattern": facies.pattern or "none"} | changes


class Draft(BaseModel):
    """The rows, and all else that applying them needs.

    Attributes
    ----------
    loose
        The fields that each of the model's classes has by itself.
    opened_with
        How many facies the legend had. Their rows' keys are their numbers, and no later row takes one of those.
    moved
        The clusters that the interpreter has placed since the draft was opened.
    afresh
        Whether the study's assignments are to be forgotten.
    rules
        Those of an imported scheme, which come after the study's, by the key of their facies' row.
    """

    rows: list[Row]
    loose: list[dict[str, Any]]
    opened_with: int = 0
    locked: bool = False
    moved: list[int] = []
    afresh: bool = False
    rules: list[Rule] = []

    def row(self, key: int) -> Row:
        for row in self.rows:
            if row.key == key:
                return row
        raise InputError("That facies is no longer in the list.")

    def _codes(self) -> set[Any]:
        return {row.fields["code"] for row in self.rows}

    def _next_code(self) -> int:
        highest = max((code for code in self._codes() if isinstance(code, int)), default=0)
        code = (highest // CODE_STEP + 1) * CODE_STEP
        return code if code <= LARGEST_CODE else min(set(range(len(self.rows) + 1)) - self._codes())

    def _append(self, fields: dict[str, Any], **more: Any) -> Row:
        self.rows.append(Row(key=max([self.opened_with, *(row.key for row in self.rows)]) + 1, fields=fields, **more))
        return self.rows[-1]

    def add(self, name: str = "", core: Sequence[str] = (), *, net: bool = False, colour: str | None = None) -> Row:
        """A new facies of the scheme, under the next round code and by default in a colour of its own."""
        new = SchemeFacies(code=self._next_code(), name=name, core=tuple(core), net=net, colour=colour)
        # A rock keeps its own colour, and a cluster that has it gives way. Any other facies takes none in use.
        others = [row for row in self.rows if row.in_scheme or not kind_of(new)]
        taken = [row.fields["colour"] for row in others if re.match(COLOUR, row.fields["colour"])]
        (colour,) = scheme_colours([new], taken)
        return self._append(fields_of(new, colour=colour, pattern=kind_of(new) or "none"))

    def retype(self, typed: Mapping[int, dict[str, Any]]) -> None:
        """Take in what has been typed, by row. A core class that one row has gained leaves every other."""
        gained = {rock: row.key for row in self.rows for rock in set(typed[row.key]["core"]) - set(row.fields["core"])}
        for row in self.rows:
            core = [rock for rock in typed[row.key]["core"] if gained.get(rock, row.key) == row.key]
            row.fields = typed[row.key] | {"core": core}

    def move(self, cluster: int, key: int | None) -> None:
        """Put a cluster in a row or, with None, in one of its own outside the scheme."""
        source, target = (
            next(row for row in self.rows if cluster in row.clusters),
            None if key is None else self.row(key),
        )
        if source is target or (target is None and not source.in_scheme):
            return
        if target and not target.in_scheme and self.locked:
            raise InputError("The scheme is locked, so it takes no new facies. Put the cluster in one that it has.")
        source.clusters.remove(cluster)
        if not source.clusters and not source.in_scheme:
            self.rows.remove(source)
        if target is None:
            fields = dict(self.loose[cluster])
            if fields["code"] in self._codes():
                fields["code"] = min(set(range(1, len(self.rows) + 2)) - self._codes())
            target = self._append(fields, given=dict(fields))
        else:
            target.given = None
        target.clusters = sorted([*target.clusters, cluster])
        self.moved.append(cluster)

    def remove(self, key: int) -> None:
        """Take a facies out of the scheme. Its clusters stand alone again."""
        row = self.row(key)
        row.given = None
        for cluster in list(row.clusters):
            self.move(cluster, None)
        self.rows.remove(row)

    def keep_all(self) -> None:
        """Take every cluster that stands alone into the scheme."""
        for row in self.rows:
            row.given = None

    def add_core_classes(self, classes: Sequence[str]) -> None:
        """Give each core class a facies: the one of its name, or a new one in its colour. Clean sands are net."""
        named = {str(row.fields["name"]).casefold(): row for row in self.rows if row.in_scheme}
        rocks = plainest_first(classes)
        for rock, colour, kind in zip(rocks, *rock_styles(rocks), strict=True):
            if row := named.get(rock_title(rock).casefold()):
                row.fields = row.fields | {"core": [*row.fields["core"], rock]}
            else:
                net = kind == "sand" and not _POOR.search(rock_title(rock))
                self.add(rock_title(rock)[:200], [rock], net=net, colour=colour)

    def place(self, codes: Sequence[int | None]) -> None:
        """Put each cluster that has a code in that facies."""
        keys = {row.fields["code"]: row.key for row in self.rows if row.in_scheme}
        for cluster, code in enumerate(codes):
            if code is not None:
                self.move(cluster, keys[code])

    def replace_with(self, scheme: Scheme, kept: Collection[int]) -> None:
        """Take another scheme's facies in place of these, and add its rules.

        A facies becomes the imported one of its name, never the one of its code. Failing that it goes, unless its old
        code is `kept`: it then stays, under a new code if the import has taken its own.
        """
        self.locked, self.afresh = False, True
        namesakes: dict[int, Row] = {}
        # Where several have one name, those that have one code too are paired first.
        for same_code in (True, False):
            for facies, row in product(scheme.facies, self.rows):
                free = row.in_scheme and facies.code not in namesakes and row not in namesakes.values()
                alike = facies.code == row.fields["code"] if same_code else bool(facies.name)
                if free and alike and core_key(facies.name) == core_key(row.fields["name"]):
                    namesakes[facies.code] = row
        others = [row for row in self.rows if row.in_scheme and row not in namesakes.values()]
        keys = {}
        for facies, colour in zip(scheme.facies, scheme_colours(scheme.facies), strict=True):
            fields = fields_of(facies, colour=colour, pattern=kind_of(facies) or "none")
            row = namesakes.get(facies.code) or self._append(fields)
            row.fields, keys[facies.code] = fields, row.key
        for row in others:
            if row.was not in kept:
                self.remove(row.key)
                continue
            code = self._next_code() if row.fields["code"] in scheme.codes else row.fields["code"]
            core = [rock for rock in row.fields["core"] if scheme.facies_of(rock) is None]
            row.fields = row.fields | {"code": code, "core": core}
        self.rules = [rule.model_copy(update={"facies": keys[rule.facies]}) for rule in scheme.rules]

    def new_codes(self) -> dict[int, int]:
        """The code that each facies of the study's scheme has now, unless it was removed."""
        return {row.was: row.facies().code for row in self.rows if row.was is not None}

    def scheme(self, rules: Sequence[Rule] = ()) -> Scheme:
        """The scheme that the rows make, with the study's `rules` under their new codes, and with no assignments."""
        own = sorted((row.facies() for row in self.rows if row.in_scheme), key=lambda facies: facies.code)
        moved = _recoded(rules, self.new_codes())
        known = [rule.model_copy(update={"enabled": on}) for rule in moved for on in (True, False)]
        imported = _recoded(self.rules, {row.key: row.facies().code for row in self.rows if row.in_scheme})
        try:
            added = (rule for rule in imported if rule not in known)
            return Scheme(locked=self.locked, facies=tuple(own), rules=(*moved, *added))
        except ValidationError as error:
            raise form_refusal(error, {"facies": "Facies", "rules": "Rules"}) from None


def _recoded(rules: Sequence[Rule], codes: Mapping[int, int]) -> list[Rule]:
    return [rule.model_copy(update={"facies": codes[rule.facies]}) for rule in rules if rule.facies in codes]
