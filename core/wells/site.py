"""Which well a file is about, and where that well stands."""

import re
from dataclasses import dataclass, fields, replace

import numpy as np

from core.base.notes import metres_in
from core.wells.units import factor_between

# Each of these is taken whole from one file, so that one's x is never paired with another's y or unit.
_TOGETHER = (
    ("x", "y", "xy_unit", "crs"),
    ("latitude", "longitude", "geodetic_datum"),
    ("elevation_m", "elevation_source"),
)
_LAS_TEXT = (
    ("COMP", "company", "Company"),
    ("FLD", "field", "Field"),
    ("LEAS", "lease", "Lease"),
    ("LOC", "location", "Location"),
    ("CNTY", "county", "County"),
    ("STAT", "state", "State or province"),
    ("CTRY", "country", "Country"),
    ("SRVC", "service_company", "Service company"),
    ("LIC", "licence", "Licence number"),
    ("UWI", "uwi", "Unique well ID"),
    ("API", "api", "API number"),
)


@dataclass(frozen=True)
class Site:
    """What a header or a table of well heads says of a well. What it does not say is empty or None.

    Attributes
    ----------
    x, y, xy_unit, crs
        Easting and northing of the well head as the file gives them, with their unit and coordinate system if named.
    latitude, longitude
        In degrees, positive north and east.
    elevation_m, elevation_source
        The height of measured depth zero above sea level, and the header items or the column that gave it.
    ground_m
        The height of the ground above sea level; offshore, that of the sea bed, which is negative.
    """

    uwi: str = ""
    api: str = ""
    company: str = ""
    field: str = ""
    lease: str = ""
    location: str = ""
    county: str = ""
    state: str = ""
    country: str = ""
    service_company: str = ""
    licence: str = ""
    x: float | None = None
    y: float | None = None
    xy_unit: str = ""
    crs: str = ""
    latitude: float | None = None
    longitude: float | None = None
    geodetic_datum: str = ""
    elevation_m: float | None = None
    elevation_source: str = ""
    ground_m: float | None = None

    @property
    def xy_m(self) -> tuple[float, float] | None:
        """Easting and northing in metres. With no unit they are taken to be in metres already."""
        factor = factor_between(self.xy_unit, "m") or 1
        return None if self.x is None or self.y is None else (self.x * factor, self.y * factor)

    @property
    def identifiers(self) -> tuple[str, ...]:
        """The UWI and the API number, where they are given."""
        return tuple(dict.fromkeys(filter(None, (self.uwi, self.api))))

    def filled_from(self, other: "Site") -> "Site":
        """This site, with what it lacks taken from another.

        >>> Site(uwi="A", x=1, y=2).filled_from(Site(uwi="B", field="Alder", x=3, y=4, xy_unit="ft")).xy_m
        (1, 2)
        """
        groups = [*_TOGETHER, *((each.name,) for each in fields(self) if all(each.name not in g for g in _TOGETHER))]
        lacking = [name for group in groups if getattr(self, group[0]) in (None, "") for name in group]
        taken = {name: getattr(other, name) for name in lacking}
        return replace(self, **{name: value for name, value in taken.items() if value not in (None, "")})

    def las_items(self, depth_unit: str = "m") -> list[tuple[str, str, str, str]]:
        """What is known, as the mnemonic, unit, value and description of lines for a LAS ~Well section."""
        items = [(mnemonic, "", getattr(self, name), title) for mnemonic, name, title in _LAS_TEXT]
        if self.x is not None and self.y is not None:
            unit = re.sub(r"\s", "", self.xy_unit)
            items += [("X", unit, f"{self.x:.3f}", "Easting"), ("Y", unit, f"{self.y:.3f}", "Northing")]
            items.append(("HZCS", "", self.crs, "Horizontal coordinate system"))
        if self.latitude is not None and self.longitude is not None:
            items.append(("LATI", "deg", f"{self.latitude:.8f}", "Latitude"))
            items.append(("LONG", "deg", f"{self.longitude:.8f}", "Longitude"))
            items.append(("GDAT", "", self.geodetic_datum, "Geodetic datum"))
        if self.elevation_m is not None:
            height = self.elevation_m / metres_in(depth_unit)
            items.append(
                (
                    "EREF",
                    depth_unit,
                    np.format_float_positional(height, 4, trim="-"),
                    "Elevation of depth zero above sea level",
                )
            )
        if self.ground_m is not None:
            height = self.ground_m / metres_in(depth_unit)
            items.append(
                (
                    "EGL",
                    depth_unit,
                    np.format_float_positional(height, 4, trim="-"),
                    "Elevation of the ground or sea bed above sea level",
                )
            )
        return [item for item in items if item[2]]


NO_SITE = Site()
