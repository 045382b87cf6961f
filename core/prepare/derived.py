"""Curves that follow from a well's prepared logs with no setting. They can be drawn, clustered and used in formulas."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from core.petrophysics import elastic, sonic
from core.wells.well import Curve, CurveSet


@dataclass(frozen=True)
class Derivation:
    """`make` gives those of `names` that the logs allow. `group` is their kind of measurement, for weighting."""

    names: tuple[str, ...]
    group: str
    make: Callable[[CurveSet], dict[str, Curve]]


DERIVATIONS = (
    Derivation(sonic.ATTRIBUTES, "sonic", sonic.sonic_attributes),
    Derivation(elastic.ATTRIBUTES, "logs", elastic.elastic_attributes),
)
"""In order: each sees the curves of those before it."""

DERIVED_GROUPS = {name: each.group for each in DERIVATIONS for name in each.names}


def with_derived(logs: CurveSet) -> CurveSet:
    """The logs and their derived curves. A curve that the well already has is kept as it is."""
    for derivation in DERIVATIONS:
        added = {name: curve for name, curve in derivation.make(logs).items() if name not in logs.curves}
        logs = replace(logs, curves=logs.curves | added)
    return logs
