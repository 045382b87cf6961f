"""A small study that uses every table, and a variant of it for each key of the schema."""

import types
from contextlib import suppress
from typing import Annotated, Literal, Union, get_args, get_origin

import numpy as np
import pandas as pd
from PIL import Image
from pydantic import BaseModel

from core.base.errors import InputError
from core.study.labels import sections_in
from core.study.schema import Study, parse_study
from tests.wells import planted_logs, write_core, write_las

BASE = {
    "format": 2,
    "title": "Synthetic",
    "wells": [
        {
            "id": "a",
            "name": "A",
            "logs": ["A.las"],
            "core": "core.csv",
            "plugs": "plugs.csv",
            "photos": [{"file": "strip.png", "top_m": 1005.0, "base_m": 1035.0}],
            "tops": "tops.csv",
            "vsp": "checkshot.csv",
        }
        | {"targets": ["sandstone"]},
        {"name": "B", "logs": ["B.las"]},
    ],
    "prepare": {"steps": [{"kind": "gain_offset", "curve": "GR", "gain": 1.1}]},
    "features": {"curves": ["GR", "RHOB", "NPHI", "DTC", "RDEP"]},
    "resolution": {"step_m": 3.0, "wavelength_m": 4.0},
    "vsp": {"interval_m": 12.0},
    "model": {"k": 4},
    "scheme": {
        "facies": [
            {"code": 10, "name": "Sand", "core": ["sandstone"], "net": True},
            {"code": 90, "name": "Tight", "core": ["limestone"]},
        ]
    },
    "permeability": {},
    "pay": {},
    "scan": {"k_max": 3},
    "display": {"also_show": ["gmm", "ward"]},
}
FIXED = {"format", "prepare.steps.0.kind"}
"""Keys that have only one possible value."""

# A key that is not listed here gets a value from its type.
CHOSEN = {
    "wells.0.logs": ["B.las"],
    "wells.0.top_m": 1012.0,
    "wells.0.base_m": 1050.0,
    "wells.0.core_gamma": "gamma.csv",
    "wells.0.photos.0.file": "other.png",
    "wells.0.photos.0.top_m": 1008.0,
    "wells.0.photos.0.base_m": 1030.0,
    "wells.0.photos.0.crop": [0.0, 0.1, 1.0, 0.9],
    "wells.0.photo_depths": "photos.csv",
    "wells.0.described": [{"top_m": 1010.0, "base_m": 1025.0, "rock": "marl"}],
    "wells.0.survey": "survey.csv",
    "wells.0.velocity_model": "layers.csv",
    "wells.0.head": "heads.csv",
    "wells.0.targets": ["shale"],
    "wells.1.core_curve": "LITH",
    "imports": {"A.las": {"depth_unit": "ft"}},
    "prepare.steps.0.well": "B",
    "prepare.steps.0.curve": "DTC",
    "prepare.steps.0.top_m": 1012.0,
    "prepare.steps.0.base_m": 1050.0,
    "prepare.rock.end_points": {"quartz": {"density": 2.6}},
    "prepare.rock.formations": [{"formation": "Lower", "rocks": ["mudstone"]}],
    "prepare.rock.odds": {"limestone": 0.01},
    "contacts": [{"kind": "oil-water", "tvdss_m": 1005}],
    "zone.limits": [{"well": "A", "formations": ["Lower"]}],
    "features.curves": ["GR", "DTC"],
    "features.weights": {"sonic": 0.0},
    "model.algorithm": "birch",
    "model.covariance": "spherical",
    "wells.0.picks": [{"top_m": 1002, "base_m": 1004, "facies": 90}],
    "scheme.facies.0.colour": "#123456",
    "scheme.facies.0.core": ["shale"],
    "scheme.rules": [{"facies": 90, "when": "RHOB > 2.6"}],
    "scheme.assignments": [{"bodies": [{"share": 1, "depths_m": {"a": [1005]}, "facies": 90}]}],
    "field.zone": "Lower",
    "field.datum": "Lower",
    "field.route": ["a"],
    "field.map_shows": "net_m",
    "field.log": "DTC",
    "view": {"suggestions-dismissed": True},
    "display.also_show": ["som", "hmm"],
    "display.tracks": ["DTC"],
    "display.scales": {"GR": {"left": 10, "right": 90}},
    "scenarios": [BASE | {"title": "Pinned", "model": {"k": 2}}],
}


def write_files(folder):
    """The files that the study and its variants name."""
    for seed, name in enumerate("AB"):
        logs, rock = planted_logs(seed, rows=150, step=0.4)
        write_las(folder / f"{name}.las", logs.assign(LITH=np.unique(rock, return_inverse=True)[1]), name)
    write_core(folder / "core.csv", beds=6)
    (folder / "heads.csv").write_text("well,x (m),y (m),KB (m)\nA,1000,2000,25\nB,1500,2100,30\n")
    Image.linear_gradient("L").resize((16, 600)).save(folder / "strip.png")
    Image.radial_gradient("L").resize((16, 600)).save(folder / "other.png")
    some = planted_logs(rows=150, step=0.4)[0][::7]
    slowness = some.DTC.to_numpy() / 304_800
    tables = {
        "plugs": {
            "depth_m": some.DEPTH,
            "porosity (%)": 100 * (2.7 - some.RHOB) / 1.7,
            "permeability (mD)": 1e4 / some.GR,
        },
        "photos": {"file": ["strip.png"], "top_m": [1005], "base_m": [1035]},
        "gamma": {"depth_m": some.DEPTH, "core gamma": some.GR},
        "tops": {"formation": ["Upper", "Lower"], "top_m": [1000, 1030]},
        "checkshot": {"MD (m)": some.DEPTH, "OWT (s)": 0.4 + np.cumsum(2.8 * slowness)},
        "survey": {"MD (m)": [0, 1100], "inclination": [0, 20], "azimuth": [0, 0]},
        "layers": {"top_m": [0, 1020], "vp": [2500, 3600], "vs": [1200, 1900]},
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).to_csv(folder / f"{name}.csv", index=False)


def _keys(table, prefix=""):
    """Each key's path, type and value. A list of tables is walked through its first."""
    for name, field in type(table).model_fields.items():
        path, value = prefix + name, getattr(table, name)
        if isinstance(value, BaseModel):
            yield from _keys(value, f"{path}.")
        elif isinstance(value, tuple) and value and isinstance(value[0], BaseModel):
            yield from _keys(value[0], f"{path}.0.")
        else:
            yield path, field.annotation, value


def _values(kind, now=None):
    """Values to try for a key of this type."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _values(parts[0], now)
    if origin in (Union, types.UnionType):
        return [value for part in parts for value in _values(part, now)]
    if origin is Literal:
        return list(parts)
    if origin is tuple:
        return [[value] for value in _values(parts[0])]
    if origin is dict:
        return [{"A": value} for value in _values(parts[1])]
    if kind in (int, float):
        return [kind(value) for value in ((now or 1) * 2, (now or 1) / 2, (now or 1) * 1.1, 0.5, 100, 1020)]
    if sections_in(kind):
        required = {name: field for name, field in kind.model_fields.items() if field.is_required()}
        return [{name: _values(field.annotation)[0] for name, field in required.items()}]
    return {bool: [True, False], str: [None, "other"] if now else ["other"], type(None): [None]}[kind]


def _variant(base, path, kind, now):
    if path == "wells.0.core_curve":
        path = "wells.1.core_curve"
    for value in [CHOSEN[path]] if path in CHOSEN else _values(kind, now):
        with suppress(InputError):
            if (value is not None or not path.endswith((".id", ".name"))) and (
                changed := base.updated({path: value})
            ) != base:
                return changed
    raise AssertionError(f"No other value was found for {path}. Give one in CHOSEN.")


def base_study() -> Study:
    return parse_study(BASE)


KEYS = {path: (kind, now) for path, kind, now in _keys(base_study()) if path not in FIXED}


def variant(path):
    """The base study with another value at this key."""
    return _variant(base_study(), path, *KEYS[path])
