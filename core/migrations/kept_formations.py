"""Format 1's "Keep formations" steps, as part of the zone."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from core.base.cache import Cache
from core.base.errors import InputError
from core.engine.engine import Engine
from core.prepare.zone_settings import Limit
from core.study.schema import Study
from core.wells.formations import in_formations
from core.wells.names import name_key

Tables = dict[str, Any]


def steps_as_limits(prepare: Tables, *zones: Tables) -> None:
    """Move those steps out of a `[prepare]` table, into the `limits` of each `[zone]` table. They cut a well alike."""
    steps = prepare.get("steps", ())
    kept = [step for step in steps if step.get("kind") == "formations"]
    if kept:
        prepare["steps"] = [step for step in steps if step not in kept]
        for zone in zones:
            zone["limits"] = [{key: value for key, value in step.items() if key != "kind"} for step in kept]


def _limit_as_zone(zone: Tables) -> None:
    """If the zone is the whole well and has one limit for all wells, make that limit the zone."""
    limits = zone.get("limits", [])
    shared = [each for each in limits if each.get("enabled", True) and not each.get("well")]
    if len(shared) == 1 and shared[0].get("formations") and zone.get("kind", "whole") == "whole":
        names = shared[0]["formations"]
        zone.update(kind="formations", formations=[names] if isinstance(names, str) else names, separate=False)
        zone["limits"] = [each for each in limits if each is not shared[0]]


def steps_into_zone(data: Tables) -> None:
    """Move those steps of a study's tables into its zone."""
    zone = data.get("zone", {})
    steps_as_limits(data.get("prepare", {}), zone)
    if "limits" in zone:
        _limit_as_zone(zone)
        data["zone"] = zone


def _share_no_rock(engine: Engine, study: Study, limits: list[Limit]) -> bool:
    resolved = engine.resolve(study)
    wells = (engine.whole(resolved, name) for name in resolved.names if limits[0] in study.zone.limits_in(name))
    inside = [
        np.all([in_formations(well.logs.depth_m, well.tops, each.formations) for each in limits], axis=0).any()
        for well in wells
        if well.tops
    ]
    return bool(inside) and not any(inside)


def with_disjoint_limits_joined(study: Study, root: Path) -> Study:
    """Steps for the same wells that shared no rock left no facies. They were meant to keep the formations of each."""
    by_well: dict[object, list[Limit]] = {}
    for limit in study.zone.limits:
        if limit.enabled:
            by_well.setdefault(limit.well and name_key(limit.well), []).append(limit)
    limits = list(study.zone.limits)
    for several in by_well.values():
        with suppress(InputError):
            if len(several) > 1 and _share_no_rock(Engine(Cache(), root), study, several):
                names = tuple(dict.fromkeys(name for each in several for name in each.formations))
                limits = [
                    *(each for each in limits if each not in several),
                    Limit(formations=names, well=several[0].well),
                ]
    if tuple(limits) == study.zone.limits:
        return study
    zone = study.zone.model_dump() | {"limits": [each.model_dump() for each in limits]}
    _limit_as_zone(zone)
    return study.updated({"zone": zone})
