"""`facies.edits`, which pinned names, colours, places and merges to depths, as a scheme with the same facies log."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, ValidationError

from core.analysis.scheme.editing import applied, draft_of
from core.base.cache import Cache
from core.base.errors import InputError
from core.base.settings import Section
from core.engine.engine import Engine
from core.facies.colours import PALETTE
from core.facies.legend import Legend
from core.facies.naming import rising_order
from core.facies.scheme import COLOUR
from core.study.refusals import refusal
from core.study.schema import Study


class _Anchor(Section):
    well: str
    depth_m: float


class _Edit(Section):
    at: tuple[_Anchor, ...] = Field(min_length=1)
    name: str | None = Field(None, max_length=200)
    colour: str | None = Field(None, pattern=COLOUR)
    position: int | None = Field(None, ge=1)


class _Facies(Section):
    edits: tuple[_Edit, ...]


class _Study(Section):
    facies: _Facies


class _EditedEngine(Engine):
    """An engine whose classes are merged, ordered and named by edits. No key holds those, so it has its own cache."""

    def __init__(self, root: Path, edits: tuple[_Edit, ...]) -> None:
        super().__init__(Cache(), root)
        self._edits = edits

    def _groups(self, study: Study) -> list[tuple[list[int], _Edit | None]]:
        """The clusters of each facies and its edit, in order. Of two edits at one cluster, the first holds."""
        fit, ids = self.fit(study), {each.name: each.id or "" for each in study.wells if each.role == "fit"}
        groups: list[tuple[list[int], _Edit | None]] = []
        group_of = np.full(fit.k, -1)
        for edit in self._edits:
            hit = (int(self.clusters_at(study, ids.get(at.well, ""), np.array([at.depth_m]))[0]) for at in edit.at)
            if clusters := [each for each in dict.fromkeys(hit) if each >= 0 and group_of[each] < 0]:
                group_of[clusters] = len(groups)
                groups.append((clusters, edit))
        for cluster in np.flatnonzero(group_of < 0).tolist():
            group_of[cluster] = len(groups)
            groups.append(([cluster], None))
        placed = {index: edit.position for index, (_, edit) in enumerate(groups) if edit and edit.position}
        order = [n for n in rising_order(self.features(study), group_of[fit.labels], len(groups)) if n not in placed]
        for index in sorted(placed, key=placed.__getitem__):
            order.insert(placed[index] - 1, index)
        return [groups[index] for index in order]

    def named_classes(self, study: Study, /) -> Legend:
        plain = super().named_classes(study)
        facies, numbers = [], np.zeros_like(plain.numbers)
        for number, (clusters, edit) in enumerate(self._groups(study), start=1):
            numbers[clusters] = number
            largest = max((plain.facies[plain.numbers[each] - 1] for each in clusters), key=lambda each: each.share)
            colour = (edit and edit.colour) or PALETTE[int(largest.id.removeprefix("facies-")) % len(PALETTE)]
            name = (edit and edit.name) or largest.name
            facies.append(replace(largest, number=number, code=number, name=name, colour=colour))
        return Legend(tuple(facies), numbers, plain.order)


def _without_a_fit(study: Study, edits: tuple[_Edit, ...]) -> Study:
    """Each edit as a facies that takes the clusters at its depths, once the study can be fitted again."""
    ids, facies, bodies = {each.name: each.id or "" for each in study.wells}, [], []
    for code, edit in enumerate(edits, start=max(study.scheme.codes, default=0) + 1):
        depths = {ids.get(at.well, ""): [o.depth_m for o in edit.at if o.well == at.well] for at in edit.at}
        facies.append({"code": code, "name": edit.name or "", "colour": edit.colour})
        bodies.append({"share": 1 / len(edits), "depths_m": depths, "facies": code})
    assignments = [*study.scheme.assignments, {"bodies": bodies}]
    return study.updated({"scheme.facies": [*study.scheme.facies, *facies], "scheme.assignments": assignments})


def edits_as_scheme(study: Study, given: Any, root: Path, source: str) -> Study:
    """The study with a scheme in place of the edits that were `given`. It is fitted to find their clusters."""
    data = {"facies": {"edits": given}}
    try:
        edits = _Study.model_validate(data).facies.edits
    except ValidationError as error:
        raise refusal(error, data, source) from None
    engine = _EditedEngine(root, edits)
    study = engine.resolve(study)
    try:
        legend = engine.legend(study)
    except InputError:
        return _without_a_fit(study, edits)
    draft = draft_of(engine, study)
    for row in draft.rows:
        if legend.facies[row.key - 1].coded:
            row.given = None
    return applied(engine, study, draft)
