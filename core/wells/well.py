"""A well and its parts. Depth is measured depth in metres, and a missing value is NaN."""

from dataclasses import dataclass, field

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.notes import Note
from core.wells.photos import PhotoSpan
from core.wells.seismic import Checkshot, Layers, Walkaway
from core.wells.site import NO_SITE, Site


@dataclass(frozen=True)
class Curve:
    """One value per depth, in `unit`. A curve of text holds indices into `classes`.

    `family` is the key settled when it was read, "" for none, or None to infer it from mnemonic and unit: ask
    `curve_family`. `matrix` is the rock that a neutron or density porosity is scaled for, where that is known; for a
    density porosity it may be a density instead, such as "2.68".
    `unit_answered` says that the user gave the unit, which the values then never overrule; and `family_answered` the
    same of the family.
    """

    mnemonic: str
    unit: str
    values: Floats
    description: str = ""
    classes: tuple[str, ...] = ()
    family: str | None = None
    matrix: str = ""
    unit_answered: bool = False
    family_answered: bool = False


@dataclass(frozen=True)
class CurveSet:
    """Curves by mnemonic on one depth index, which increases: strictly for logs, while plugs may share a depth.

    `depth_unit` is the unit that the file used, kept so that exports can go back to it.
    """

    depth_m: Floats
    curves: dict[str, Curve]
    depth_unit: str = "m"


@dataclass(frozen=True)
class Intervals:
    """Labelled depth intervals sorted by top: core beds, which do not overlap, or formations, which may nest."""

    top_m: Floats
    base_m: Floats
    labels: tuple[str, ...]

    @property
    def classes(self) -> tuple[str, ...]:
        """The distinct labels, sorted."""
        return tuple(sorted(set(self.labels)))

    def index_at(self, depth_m: Floats) -> Ints:
        """For each depth, the interval that holds it (top included, base not), or -1. Not for nested intervals."""
        if not self.labels:
            return np.full(len(depth_m), -1)
        index = np.searchsorted(self.top_m, depth_m, side="right") - 1
        return np.where((index >= 0) & (depth_m < self.base_m[index]), index, -1)

    def codes_at(self, depth_m: Floats, classes: tuple[str, ...]) -> Ints:
        """For each depth, the position of its label in `classes`, or -1 outside every interval."""
        position = {label: code for code, label in enumerate(classes)}
        return np.array([*(position.get(label, -1) for label in self.labels), -1])[self.index_at(depth_m)]


@dataclass(frozen=True)
class Survey:
    """Deviation stations, by increasing measured depth. Angles that are not `measured` follow from its positions."""

    depth_m: Floats
    inclination_deg: Floats
    azimuth_deg: Floats
    measured: bool = True


@dataclass(frozen=True)
class StatedPositions:
    """Where a table, such as "the table of tops", says the hole is: its columns TVD, TVDSS, X, Y, LAT and LON."""

    table: str
    curves: CurveSet


@dataclass(frozen=True)
class Well:
    """Whatever is known of one well. A file gives a well with only its own part filled in.

    `samples` holds further measurements at depths, by the key of their kind of data. `typed_elevation_m` is
    the height of measured depth zero that the study gives.
    """

    name: str
    logs: CurveSet
    core: Intervals | None = None
    plugs: CurveSet | None = None
    tops: Intervals | None = None
    survey: Survey | None = None
    walkaway: Walkaway | None = None
    checkshot: Checkshot | None = None
    vsp_attributes: CurveSet | None = None
    velocity_model: Layers | None = None
    notes: tuple[Note, ...] = ()
    site: Site = NO_SITE
    samples: dict[str, CurveSet] = field(default_factory=dict)
    stated_positions: tuple[StatedPositions, ...] = ()
    typed_elevation_m: float | None = None
    photos: tuple[PhotoSpan, ...] = ()

    @property
    def core_gamma(self) -> CurveSet | None:
        return self.samples.get("core_gamma")


NO_LOGS = CurveSet(np.empty(0), {})
