"""Net and pay: which depths count, and their sums over a zone."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.petrophysics.pay_settings import PaySettings
from core.wells.formations import formation_key
from core.wells.path import WellPath
from core.wells.runs import cells, cells_at, thickness_above, united
from core.wells.well import Intervals

WHOLE_WELL, STUDY_ZONE = "Whole well", "Study zone"
THINNEST_M = 1e-6


@dataclass(frozen=True)
class Rock:
    """What is summed, at each depth, or NaN. `net_facies` is 1 in a facies that is marked as net, and 0 in another."""

    vsh: Floats
    porosity: Floats
    sw: Floats
    permeability_md: Floats
    net_facies: Floats

    def only(self, rows: slice | Ints) -> "Rock":
        return Rock(*(values[rows] for values in vars(self).values()))


def _flag(passes: Bools, fails: Bools) -> Floats:
    return np.array([np.nan, 1.0, 0.0]).take(passes.view(np.int8) + 2 * fails.view(np.int8))


def _tests(rock: Rock, settings: PaySettings) -> tuple[Bools, Bools, Bools, Bools]:
    """Where the rock is net, non-net, pay and non-pay. A missing value neither passes nor fails."""
    if settings.by_cut_offs:
        net = (rock.porosity > settings.porosity_above) & (rock.vsh < settings.vsh_below)
        non_net = (rock.porosity <= settings.porosity_above) | (rock.vsh >= settings.vsh_below)
    else:
        net, non_net = rock.net_facies == 1, rock.net_facies == 0
    return net, non_net, net & (rock.sw < settings.sw_below), non_net | (rock.sw >= settings.sw_below)


def flags(rock: Rock, settings: PaySettings) -> tuple[Floats, Floats]:
    """Net and pay: 1 where every cut-off is passed, 0 where any is failed, and NaN where a missing value would decide.

    In a well with no saturation at all, pay is unknown throughout.

    >>> vsh, sw = np.array([[0.1, 0.1, 0.6, 0.1, 0.1], [0.3, 0.9, np.nan, 0.3, 0.9]])
    >>> rock = Rock(vsh, np.array([0.2, 0.2, np.nan, np.nan, np.nan]), sw, np.zeros(5), np.zeros(5))
    >>> [each.tolist() for each in flags(rock, PaySettings())]
    [[1.0, 1.0, 0.0, nan, nan], [1.0, 0.0, 0.0, nan, 0.0]]
    """
    net, non_net, pay, non_pay = _tests(rock, settings)
    return _flag(net, non_net), rock.sw if np.isnan(rock.sw).all() else _flag(pay, non_pay)


@dataclass(frozen=True)
class ZoneCells:
    """How much of a zone each log sample stands for, from the sample `first` on, along the hole and vertically.

    The gross thicknesses also hold what no sample stands for. A formation that repeats is one zone. `cored_m` is
    the part of each sample's length that has a core description.
    """

    name: str
    top_m: Floats
    base_m: Floats
    gross_vertical_m: float
    first: int
    along_m: Floats
    vertical_m: Floats
    cored_m: Floats

    @property
    def rows(self) -> slice:
        return slice(self.first, self.first + len(self.along_m))

    @property
    def gross_m(self) -> float:
        return float(np.sum(self.base_m - self.top_m))

    def lies_within(self, other: "ZoneCells") -> bool:
        """Whether nine tenths of this zone are in the other, as a formation is in its group."""
        top, base = overlap((self.top_m, self.base_m), (other.top_m, other.base_m))
        return bool((base - top).sum() >= 0.9 * self.gross_m)


def overlap(first: tuple[Floats, Floats], second: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
    """The tops and bases of what two sets of intervals share."""
    top, base = np.maximum.outer(first[0], second[0]).ravel(), np.minimum.outer(first[1], second[1]).ravel()
    return top[base - top > THINNEST_M], base[base - top > THINNEST_M]


def _cored(core: Intervals, amounts: Floats, top_m: Floats, base_m: Floats) -> Floats:
    """How much of the core beds' amounts lies in each interval."""
    above = thickness_above(core.top_m, core.base_m, amounts, np.stack([top_m, base_m]))
    return above[1] - above[0]


def whole_title(depth_m: Floats, limits: tuple[Floats, Floats] | None) -> str:
    """What to call all that the study uses of a well with these depths, given the `limits` of its zone."""
    uncut = limits is None or not len(depth_m) or ((limits[0] <= depth_m[0]) & (limits[1] >= depth_m[-1])).any()
    return WHOLE_WELL if uncut else STUDY_ZONE


def vertical_thickness(path: WellPath, top_m: Floats, base_m: Floats) -> Floats:
    """The height of rock that each interval of a hole stands for. The intervals are sorted and do not overlap.

    Each level counts once: where the hole crosses it several times, as a lateral does, the crossings share it equally.
    """
    if not len(top_m):
        return np.zeros(0)
    stations = path.depth_m[(path.depth_m > top_m[0]) & (path.depth_m < base_m[-1])]
    depth = np.unique(np.r_[top_m, base_m, stations])
    level = np.interp(depth, path.depth_m, path.vertical_m)
    interval = cells_at(top_m, base_m, (depth[:-1] + depth[1:]) / 2)
    inside = interval >= 0
    high, low = np.minimum(level[:-1], level[1:])[inside], np.maximum(level[:-1], level[1:])[inside]
    edges, place = np.unique(np.r_[high, low], return_inverse=True)
    crossings = np.bincount(place, np.repeat([1, -1], len(high))).cumsum()[:-1]
    shared = np.r_[0, np.cumsum(np.diff(edges) / np.maximum(crossings, 1))][place]
    return np.bincount(interval[inside], shared[len(high) :] - shared[: len(high)], len(top_m)).astype(float)


def zone_cells(
    depth_m: Floats,
    tops: Intervals | None,
    limits: tuple[Floats, Floats] | None,
    path: WellPath,
    core: Intervals | None = None,
) -> list[ZoneCells]:
    """The whole well, and then each formation that has log samples, within the `limits` of the study's zone.

    An open base ends with the logs.
    """
    if not len(depth_m):
        return []
    top, base = cells(depth_m)
    spans = [(whole_title(depth_m, limits), top[:1], base[-1:])]
    keys = np.array([formation_key(label) for label in tops.labels] if tops else [])
    for key in dict.fromkeys(keys):
        assert tops is not None
        own = np.flatnonzero(keys == key)
        closed = np.where(np.isfinite(tops.base_m[own]), tops.base_m[own], np.maximum(base[-1], tops.top_m[own]))
        spans.append((tops.labels[own[0]], *united(tops.top_m[own], closed)))
    cored = _cored(core, core.base_m - core.top_m, top, base) if core and core.labels else np.zeros(len(top))
    zones = []
    for name, *ends in spans:
        upper, lower = overlap((ends[0], ends[1]), limits or (np.array([-np.inf]), np.array([np.inf])))
        if not len(upper):
            continue
        rows = slice(np.searchsorted(base, upper[0], side="right"), np.searchsorted(top, lower[-1]))
        high, low = (np.clip(edge[rows], upper[:, None], lower[:, None]) for edge in (top, base))
        along, logged = (low - high).sum(axis=0), low > high
        if along.sum() > THINNEST_M:
            vertical = np.zeros(len(along))
            np.add.at(vertical, logged.nonzero()[1], vertical_thickness(path, high[logged], low[logged]))
            gross, in_core = float(vertical_thickness(path, upper, lower).sum()), np.minimum(cored[rows], along)
            zones.append(ZoneCells(name, upper, lower, gross, int(rows.start), along, vertical.astype(float), in_core))
    return zones


@dataclass(frozen=True)
class Sums:
    """A zone's sums, along the hole or vertically. What nothing is known of is NaN.

    Attributes
    ----------
    unknown_m, pay_unknown_m
        The rock that cannot be called net or not, and pay or not. Net-to-gross is net over the rest of the gross.
    incomplete_m
        The non-net rock that lacks a porosity or a shale volume, and fails the cut-off on the other.
    porosity, sw, kh_md_m
        Of the net rock: weighted by thickness, weighted by pore volume, and summed.
    no_permeability_m
        The net rock that is missing from `kh_md_m`.
    hydrocarbon_m
        The hydrocarbon pore thickness: the sum of thickness × porosity × (1 − Sw) in the pay.
    """

    gross_m: float
    net_m: float
    pay_m: float
    unknown_m: float
    pay_unknown_m: float
    incomplete_m: float
    net_to_gross: float
    porosity: float
    sw: float
    kh_md_m: float
    no_permeability_m: float
    pay_porosity: float
    pay_sw: float
    hydrocarbon_m: float


def _mean(values: Floats, weights: Floats) -> float:
    total = values @ weights
    if np.isnan(total):
        known = np.isfinite(values * weights)
        total, weights = values[known] @ weights[known], weights[known]
    return float(total / (weights.sum() or np.nan))


def _summable(rock: Rock, settings: PaySettings, net: Bools, non_net: Bools) -> tuple[bool, bool]:
    """Whether net and pay have a sum. One curve can rule rock out but not in, so it must rule out all by itself."""
    complete = np.isfinite(rock.porosity + rock.vsh if settings.by_cut_offs else rock.net_facies)
    has_net = bool(complete.any() or non_net.all())
    return has_net, has_net and bool((np.isfinite(rock.sw) & (net | non_net)).any())


def zone_sums(zone: ZoneCells, rock: Rock, settings: PaySettings) -> tuple[Sums, Sums]:
    """Sum the rock of a whole well over one of its zones: along the hole, and vertically."""
    rock = rock.only(zone.rows)
    net, non_net, pay, non_pay = _tests(rock, settings)
    has_net, has_pay = _summable(rock, settings, net, non_net)
    lacking = non_net & np.isnan(rock.porosity + rock.vsh) & settings.by_cut_offs
    kinds = np.array([non_net, pay | non_pay, lacking], dtype=float)
    has_kh = has_net and bool(np.isfinite(rock.permeability_md[net] if net.any() else rock.permeability_md).any())
    rows = np.flatnonzero(net)
    porosity, sw, permeability, pay = rock.porosity[rows], rock.sw[rows], rock.permeability_md[rows], pay[rows]
    has_hydrocarbon = has_pay and not (pay.any() and np.isnan(porosity[pay]).all())

    def sums(thickness: Floats, gross_m: float) -> Sums:
        in_net, (non_net_m, decided_m, incomplete_m) = thickness[rows], (kinds @ thickness).tolist()
        net_m, in_pay, no_permeability = float(in_net.sum()), in_net * pay, np.isnan(permeability)
        return Sums(
            gross_m=gross_m,
            net_m=net_m if has_net else np.nan,
            pay_m=float(in_pay.sum()) if has_pay else np.nan,
            unknown_m=max(round(gross_m - net_m - non_net_m, 6), 0.0),
            pay_unknown_m=max(round(gross_m - decided_m, 6), 0.0),
            incomplete_m=incomplete_m,
            net_to_gross=net_m / (net_m + non_net_m) if has_net and net_m + non_net_m else np.nan,
            porosity=_mean(porosity, in_net),
            sw=_mean(sw, in_net * porosity),
            kh_md_m=float(in_net @ np.where(no_permeability, 0, permeability)) if has_kh else np.nan,
            no_permeability_m=float(in_net[no_permeability].sum()),
            pay_porosity=_mean(porosity, in_pay),
            pay_sw=_mean(sw, in_pay * porosity),
            hydrocarbon_m=float(np.nansum(in_pay * porosity * (1 - sw))) if has_hydrocarbon else np.nan,
        )

    return sums(zone.along_m, zone.gross_m), sums(zone.vertical_m, zone.gross_vertical_m)


def against_cut_off(
    zone: ZoneCells, rock: Rock, settings: PaySettings, key: str, values: Floats, *, vertical: bool = False
) -> list[Floats]:
    """Net and pay at each of these rising values of one cut-off, with the others held."""
    rock, sign = rock.only(zone.rows), -1 if key == "porosity_above" else 1
    summable = _summable(rock, settings, *_tests(rock, settings)[:2])
    net, _, pay, _ = _tests(rock, settings.model_copy(update={key: sign * np.inf}))
    rows = np.flatnonzero(net)
    tested = {"porosity_above": rock.porosity, "vsh_below": rock.vsh, "sw_below": rock.sw}[key][rows]
    first_passed = np.searchsorted(sign * values[::sign], sign * tested, side="right")
    in_net = (zone.vertical_m if vertical else zone.along_m)[rows]
    found = [
        np.bincount(first_passed, each, len(values) + 1)[:-1].cumsum()[::sign] for each in (in_net, in_net * pay[rows])
    ]
    if key == "sw_below":
        found[0] = np.full(len(values), in_net.sum())
    return [each if known else np.full(len(values), np.nan) for each, known in zip(found, summable, strict=True)]


@dataclass(frozen=True)
class CoreNet:
    """The described core of a zone: its length, the share of it that is net rock, and the logs' share beside it."""

    length_m: float = 0.0
    net_to_gross: float = np.nan
    log_net_to_gross: float = np.nan


def core_net(
    zone: ZoneCells, core: Intervals, net_rocks: set[str] | None, rock: Rock, settings: PaySettings
) -> CoreNet:
    """The core's own net-to-gross, bed by bed, and that of the logs over the same depths."""
    lengths = core.base_m - core.top_m
    length = float(_cored(core, lengths, zone.top_m, zone.base_m).sum())
    if length < THINNEST_M:
        return CoreNet()
    counted = np.fromiter(map((net_rocks or set()).__contains__, core.labels), bool)
    share = float(_cored(core, lengths * counted, zone.top_m, zone.base_m).sum()) / length
    rows = np.flatnonzero(zone.cored_m > 0)
    cored = rock.only(zone.first + rows)
    net, non_net, _, _ = _tests(cored, settings)
    logged = _mean(_flag(net, non_net), zone.cored_m[rows]) if _summable(cored, settings, net, non_net)[0] else np.nan
    return CoreNet(length, np.nan if net_rocks is None else share, logged)
