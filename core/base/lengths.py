"""Lengths and velocities in the user's unit: alone, and in tables."""

import re
from collections.abc import Mapping

import pandas as pd

from core.base.notes import FOOT_M, metres_in

METRES = re.compile(r"(?<=_)(?<!^[xy]_)m$|(?<=, )(?<!^[XY], )m$|(?<=mD·)m$|(?<= \()m(?=(/s)?\)$)")
"""The unit of a heading such as "top_m", "Top, m", "Top (m)" or "Vp (m/s)". Map coordinates stay in metres."""
VELOCITY_COLUMNS = ("vp", "vs", "vp0", "vp0_sd", "vp_zero_offset")
"""Columns in m/s whose names do not say so."""
VELOCITY_UNITS = ("m/s", "m/s·g/cm³")
"""The units of velocities and of impedances."""
LENGTH_KEY = re.compile(r"(?<!_ohm)_m$|(?<=^vsp\.elevation)_m(?=\.)")
FOOT_DECIMALS = 6
"""Enough for any log, and few enough that 10000 ft is 10000 again after its trip through metres."""


def velocity_unit(unit: str, depth_unit: str) -> tuple[str, float]:
    """What a velocity or impedance is shown in beside depths in "m" or "ft", and the factor. Other units stay.

    >>> velocity_unit("m/s·g/cm³", "ft")[0], velocity_unit("gAPI", "ft")
    ('ft/s·g/cm³', ('gAPI', 1.0))
    """
    return (depth_unit + unit[1:], 1 / metres_in(depth_unit)) if unit in VELOCITY_UNITS else (unit, 1.0)


def velocity_in_both(metres_per_s: float) -> str:
    """For a message about a file, whose own unit may be either.

    >>> velocity_in_both(3048)
    '3,048 m/s (10,000 ft/s)'
    """
    spec = ",.0f" if abs(metres_per_s) >= 100 else ".3g"
    return f"{metres_per_s:{spec}} m/s ({metres_per_s / FOOT_M:{spec}} ft/s)"


def heading_in(heading: str, unit: str) -> str:
    """A heading of lengths or velocities in metres, as it reads in "m" or "ft". Any other stays as it is.

    >>> [heading_in(each, "ft") for each in ("kh_md_m", "Top, m", "Top (m)", "twt_ms", "Vp (m/s)", "vp")]
    ['kh_md_ft', 'Top, ft', 'Top (ft)', 'twt_ms', 'Vp (ft/s)', 'vp (ft/s)']
    """
    return METRES.sub(unit, f"{heading} (m/s)" if heading in VELOCITY_COLUMNS and unit != "m" else heading)


def in_unit(table: pd.DataFrame, unit: str) -> pd.DataFrame:
    """The table with each column of lengths or velocities in metres converted to "m" or "ft", and renamed.

    >>> in_unit(pd.DataFrame({"well": ["A"], "top_m": [3048.0], "porosity": [0.2]}), "ft").to_dict("records")
    [{'well': 'A', 'top_ft': 10000.0, 'porosity': 0.2}]
    """
    if unit == "m":
        return table
    converted, headings = table.copy(), list(table.columns)
    for position, heading in enumerate(map(str, table.columns)):
        if (renamed := heading_in(heading, unit)) != heading:
            lengths = pd.to_numeric(table.iloc[:, position]) / metres_in(unit)
            converted.isetitem(position, lengths.round(FOOT_DECIMALS).to_numpy())
            headings[position] = renamed
    return converted.set_axis(headings, axis="columns")


def _setting_in(key: str, value: object, unit: str) -> tuple[str, object]:
    if isinstance(value, int | float) and LENGTH_KEY.search(key):
        return LENGTH_KEY.sub(f"_{unit}", key), round(value / metres_in(unit), FOOT_DECIMALS)
    return key, value


def tables_in(tables: Mapping[str, pd.DataFrame], unit: str) -> dict[str, pd.DataFrame]:
    """Each table `in_unit`. So is the "Value" of each "Score" or "Setting" whose name ends in metres.

    >>> tables_in({"Scores": pd.DataFrame({"Score": ["Kappa", "Offset, m"], "Value": [0.5, 3.048]})}, "ft")["Scores"]
            Score  Value
    0       Kappa    0.5
    1  Offset, ft   10.0
    """
    converted = {title: in_unit(table, unit) for title, table in tables.items()}
    for title, table in converted.items():
        if {"Score", "Value"} <= set(table.columns):
            across = in_unit(table[["Value"]].T.set_axis(table["Score"], axis="columns"), unit)
            converted[title] = table.assign(Score=list(across.columns), Value=across.iloc[0].to_numpy())
        elif list(table.columns) == ["Setting", "Value"] and unit != "m":
            rows = [_setting_in(key, value, unit) for key, value in table.to_numpy()]
            converted[title] = pd.DataFrame(rows, columns=table.columns, dtype=object)
    return converted
