"""The model of rock and fluid against labels that it is never shown.

    FACIESLAB_DATA=path/to/wells python -m benchmarks.rock [--wells all|fitted|kept]

Every labelled sample that has a gamma ray is scored, in five families. Marl counts as mud, and no answer as wrong. The
catalogue's odds and spreads were fitted to the labels of some of these wells, so only the `KEPT` wells are blind.
"""

import argparse
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import cohen_kappa_score

from benchmarks.reservoir import VOLVE_WATER
from core.analysis.reservoir.fluids import suggested_contacts
from core.analysis.reservoir.pay import well_properties
from core.base.arrays import Floats, Ints
from core.base.cache import Cache
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.petrophysics.pay_settings import PaySettings
from core.petrophysics.rock.catalogue import LOGS
from core.petrophysics.rock.inputs import model_logs
from core.petrophysics.rock.levels import learn_levels
from core.petrophysics.rock.reading import FLUID_NAMES, RockModel, own_drifts, read_rock
from core.study.schema import Study, parse_study
from core.wells.lookup import curve_family
from core.wells.resample import resample
from core.wells.well import Well

SAND, MUD, CARBONATE, EVAPORITE, COAL = range(5)
FAMILY_OF_ROCK = np.array([SAND, MUD, MUD, CARBONATE, CARBONATE, EVAPORITE, EVAPORITE, COAL, 5, 5])
"""By place in `ROCKS`. Crystalline rock and no answer are of none of the five."""
BASINS: dict[str, tuple[str, dict[str, str], tuple[str, ...]]] = {
    "FORCE": (
        "force/las/*.las",
        {"core_curve": "FORCE_2020_LITHOFACIES_LITHOLOGY", "tops": "force/tops.csv"},
        ("30000", "65000", "70000 70032 74000", "86000 88000", "90000"),
    ),
    "GEOLINK": (
        "geolink/*",
        {"core_curve": "Lithology_geolink"},
        ("1 2 3 17", "6 7 8", "9 10 11 12 15", "21 22", "18"),
    ),
    "Sergipe": (
        "sergipe/*.csv",
        {"core_curve": "Litologia"},
        ("ARENITO CONGLOMERADO", "FOLHELHO SILTITO", "CALCILUTITO CALCARENITO DOLOMITO", "ANIDRITA", ""),
    ),
}
"""Each basin's files, the keys of its wells, and the labels of each family."""
KEPT = {
    *("16/8-1", "31/2-7", "31/5-4 S", "35/11-7", "36/7-3", "16/4-1", "17/11-1"),
    *("1-BRSA-605-SE", "1-BRSA-689-SE", "HW-27", "HW-30", "HW-6", "HW-3"),
}
FEW_LOGS = ("gamma", "sonic", "deep", "medium")
CLASSICAL = {"prepare.volumes.shale_method": "combined", "prepare.volumes.porosity_method": "density"}
TROLL = ("31_2-1", "31_2-7", "31_2-9", "31_3-2", "31_6-8")
GAS_ABOVE_M, WATER_FROM_M, WATER_TO_M = 1535, 1580, 1750
"""Depths below sea level that are clear of Troll's contacts in every one of its blocks."""


@dataclass(frozen=True)
class Basin:
    """A study, and those of its wells that are scored."""

    engine: Engine
    study: Study
    names: list[str]

    def wells(self) -> Iterator[Well]:
        return (self.engine.whole(self.study, name) for name in self.names)


def basin_of(data: Path, entries: list[dict[str, Any]], which: str = "all", **tables: Any) -> Basin:
    engine = Engine(Cache(), data)
    study = engine.resolve(parse_study({"format": 2, "wells": entries, **tables}))
    return Basin(
        engine, study, [name for name in study.names if which in ("all", "kept" if name in KEPT else "fitted")]
    )


def entries_of(data: Path, pattern: str, keys: dict[str, str]) -> list[dict[str, Any]]:
    return [{"logs": path.relative_to(data).as_posix()} | keys for path in sorted(data.glob(pattern))]


def _gamma(well: Well) -> Floats:
    return model_logs(well.logs)[LOGS.index("gamma")]


def families(well: Well, labels: tuple[str, ...]) -> Ints:
    """The labelled family at each depth that has a gamma ray, or −1."""
    assert well.core
    of_class = [next((at for at, own in enumerate(labels) if each in own.split()), -1) for each in well.core.classes]
    found = np.array([*of_class, -1])[well.core.codes_at(well.logs.depth_m, well.core.classes)]
    return np.where(np.isnan(_gamma(well)), -1, found)


def _few_logs(well: Well) -> Well:
    kept = {key: each for key, each in well.logs.curves.items() if (of := curve_family(each)) and of.key in FEW_LOGS}
    return replace(well, logs=replace(well.logs, curves=kept))


def naming(basin: Basin, labels: tuple[str, ...]) -> str:
    """Kappa with every log; and in sand and shale with few logs, beside a cut-off on gamma ray."""
    engine, study, catalogue = basin.engine, basin.study, basin.engine.catalogue
    truth = np.concatenate([families(well, labels) for well in basin.wells()])
    found = FAMILY_OF_ROCK[np.concatenate([engine.rock(study, name).rock for name in basin.names])]
    wells = {name: _few_logs(engine.whole(study, name)) for name in study.names}
    model = RockModel(catalogue, learn_levels([(own_drifts(w, catalogue), w.tops) for w in wells.values()], catalogue))
    few = np.concatenate([read_rock(wells[n], model, study.prepare.rock, wells[n].tops).rock for n in basin.names])
    cut = np.concatenate([each > np.nanpercentile(each, [3, 90]).mean() for each in map(_gamma, basin.wells())])
    clastic = (truth == SAND) | (truth == MUD)
    pairs = (truth >= 0, found), (clastic, FAMILY_OF_ROCK[few]), (clastic, cut)
    return " | ".join(f"{cohen_kappa_score(truth[rows], each[rows]):.3f}" for rows, each in pairs)


def net_shares(basin: Basin, labels: tuple[str, ...], changes: dict[str, str]) -> str:
    """The share of evaporite, coal, shale and sandstone that is net."""
    study = basin.study.updated(changes)
    truth = np.concatenate([families(well, labels) for well in basin.wells()])
    net = np.concatenate([well_properties(basin.engine, study, n).flags(PaySettings())[0] == 1 for n in basin.names])
    shares = (net[truth == family] for family in (EVAPORITE, COAL, MUD, SAND))
    return "; ".join(f"{each.mean():.1%}" if len(each) else "none" for each in shares)


def costa(basin: Basin) -> Iterator[str]:
    """Total porosity less the plugs', which are a curve in percent. HW-3's plugs are not of the rock that it logs."""
    errors = {
        well.name: well_properties(basin.engine, basin.study, well.name).volumes.total_porosity
        - (plugs := well.logs.curves["CORE_POR"].values) / (100 if np.nanmedian(plugs) > 1 else 1)
        for well in basin.wells()
    }
    for title, left_out in (("COSTA", ""), ("COSTA without HW-3", "HW-3")):
        own = np.concatenate([each for name, each in errors.items() if name != left_out])
        yield f"{title}, total porosity: bias {np.nanmean(own):+.4f}, mean error {np.nanmean(abs(own)):.4f}"


def volve(data: Path) -> Iterator[str]:
    """Total porosity less the operator's in 15/9-F-4, where their shale volume is under 0.3."""
    entries = [{"name": "Ours", "logs": "volve/15_9-F-4_INPUT.las"}]
    entries += [{"name": "Theirs", "logs": "volve/15_9-F-4_OUTPUT.las", "role": "predict"}]
    basin = basin_of(data, entries, prepare={"volumes": VOLVE_WATER})
    theirs = basin.engine.whole(basin.study, "Theirs").logs
    for title, changes in (("", {}), (", classical", CLASSICAL)):
        ours = well_properties(basin.engine, basin.study.updated(changes), "Ours")
        total, shale = (resample(theirs.depth_m, theirs.curves[key].values, ours.depth_m) for key in ("PHIF", "VSH"))
        errors = (ours.volumes.total_porosity - total)[shale < 0.3]
        yield f"Volve sand{title}: bias {np.nanmean(errors):+.4f}, mean error {np.nanmean(abs(errors)):.4f}"


def troll(data: Path) -> Iterator[str]:
    """The share of facies that sandstone has in common in the gas and water legs, and the gas that is flagged."""
    pattern, keys, labels = BASINS["FORCE"]
    basin = basin_of(data, [each for each in entries_of(data, pattern, keys) if Path(each["logs"]).stem in TROLL])
    engine, study, legs = basin.engine, basin.study, []
    for well in basin.wells():
        assert well.tops
        tvdss, depth = path_of(engine, study, well.name).tvdss(well.logs.depth_m), well.logs.depth_m
        sand = (families(well, labels) == SAND) & (depth >= well.tops.top_m[well.tops.labels.index("SOGNEFJORD FM")])
        legs.append([sand & (tvdss < GAS_ABOVE_M), sand & (tvdss > WATER_FROM_M) & (tvdss < WATER_TO_M)])
    gas, water = np.hstack(legs)
    fluid = np.concatenate([engine.rock(study, name).fluid for name in basin.names])
    shares = (np.mean(fluid[gas] == FLUID_NAMES.index("gas")), np.mean(fluid[gas] > 0), np.mean(fluid[water] > 0))
    yield "Troll: {:.0%} of the gas leg is flagged as gas and {:.0%} as hydrocarbon; of the water leg, {:.0%}".format(
        *shares
    )
    for choice in ("remove", "keep"):
        own = study.updated({"features.fluid": choice})
        numbers = np.concatenate([engine.facies_log(own, w.name).numbers_at(w.logs.depth_m) for w in basin.wells()])
        counts = np.array([np.bincount(numbers[leg], minlength=numbers.max() + 1)[1:] for leg in (gas, water)])
        yield f"Troll, fluid = {choice}: {(counts.T / counts.sum(axis=1)).min(axis=1).sum():.0%} of facies are shared"
    for contact in suggested_contacts(engine, study):
        yield f"Troll, suggested: {contact.kind} at {contact.tvdss_m} m in {', '.join(contact.wells)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--wells", choices=("all", "fitted", "kept"), default="all", help="which wells are scored")
    which, data = parser.parse_args().wells, Path(os.environ["FACIESLAB_DATA"]).resolve()
    print(
        "| | Kappa | Few logs | Cut-off | Net evaporite; coal; shale; sandstone | Classical methods |\n"
        + "|---" * 6
        + "|"
    )
    basins = {
        title: basin_of(data, entries_of(data, pattern, keys), which) for title, (pattern, keys, _) in BASINS.items()
    }
    for title, basin in basins.items():
        labels = BASINS[title][2]
        nets = (net_shares(basin, labels, changes) for changes in ({}, CLASSICAL))
        print("", title, naming(basin, labels), *nets, "", sep=" | ", flush=True)
    print("", *costa(basin_of(data, entries_of(data, "costa/*.las", {}), which)), *volve(data), sep="\n")
    print(*troll(data), sep="\n")


if __name__ == "__main__":
    main()
