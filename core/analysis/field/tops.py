"""Tops as they are correlated between wells."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from core.engine.engine import Engine
from core.engine.reads import WHOLE_WELL
from core.engine.stages import stage
from core.study.schema import Study
from core.wells.formations import PLACEHOLDERS, formation_key, formation_rows
from core.wells.well import Intervals


def common_tops(wells: Sequence[Intervals | None], spelled: Sequence[str] = ()) -> list[Intervals | None]:
    """Each well's tops without placeholders, and each formation as in `spelled` or the first well that has it."""
    spellings = {formation_key(name): name for name in spelled}

    def respell(tops: Intervals) -> Intervals:
        keys = [formation_key(label) for label in tops.labels]
        kept = [row for row, key in enumerate(keys) if key not in PLACEHOLDERS]
        labels = tuple(spellings.setdefault(keys[row], tops.labels[row]) for row in kept)
        return Intervals(tops.top_m[kept], tops.base_m[kept], labels)

    return [tops and respell(tops) for tops in wells]


def formation_span(tops: Intervals | None, name: str) -> tuple[float, float] | None:
    """From where the well first enters this formation to where it last leaves it. An open base is infinite."""
    rows = formation_rows(tops, name)
    return (float(tops.top_m[rows].min()), float(tops.base_m[rows].max())) if tops and rows else None


def stratigraphic_order(wells: Sequence[Intervals]) -> list[str]:
    """The formations from youngest to oldest, by their order within wells, whatever depth each well finds them at.

    A group comes before the formation that shares its top. Where wells disagree the majority decides, and median depth
    orders only those that no well does.
    """
    depths, votes = defaultdict(list), Counter[tuple[str, str]]()
    for tops in wells:
        labels = list(dict.fromkeys(tops.labels[row] for row in np.lexsort((-tops.base_m, tops.top_m))))
        votes.update(combinations(labels, 2))
        for label, top in zip(tops.labels, tops.top_m, strict=True):
            depths[label].append(top)
    waiting = sorted(depths, key=lambda label: np.median(depths[label]))
    below, objections = defaultdict(list), Counter[str]()
    for (upper, lower), count in votes.items():
        if (lead := count - votes.get((lower, upper), 0)) > 0:
            below[upper].append((lower, lead))
            objections[lower] += lead
    order = []
    while waiting:
        order.append(min(waiting, key=objections.__getitem__))
        waiting.remove(order[-1])
        objections.subtract(dict(below[order[-1]]))
    return order


@stage(WHOLE_WELL)
def study_tops(engine: Engine, study: Study) -> list[str]:
    """The formations of all the wells, in stratigraphic order."""
    return stratigraphic_order(
        list(filter(None, common_tops([engine.whole(study, name).tops for name in study.names])))
    )
