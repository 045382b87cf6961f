"""What the header of a LAS, DLIS or LIS file says of its well: identity, location and elevation."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from core.files.angles import latitude_longitude
from core.files.cells import USUAL_NULLS
from core.files.headings import without_datum
from core.files.table import Item
from core.wells.hemisphere import with_signs
from core.wells.site import Site
from core.wells.units import factor_between, parse_unit

Header = Mapping[str, Item]
"""Items by their mnemonic in upper case."""

NO_VALUE = re.compile(r"|unknown|none|null|n/?a|undefined|-?999[.\d]*|-+|[0.\s-]+|x+|\?+", re.IGNORECASE)
LOWEST_M, HIGHEST_M = -450, 6000
"""The range of heights at which a rig can stand."""

HIGHEST_RIG_M, DEEPEST_SEA_M = 90, 11_000

_TEXT = {
    "uwi": "UWI UWID UBID WELL_ID",
    "api": "API APIN API_NUMBER APINUM API_NO",
    "company": "COMP CN COMPANY OPERATOR OPER",
    "field": "FLD FN FIELD",
    "lease": "LEAS LEASE LSE",
    "location": "LOC FL LOCATION",
    "county": "CNTY COUN COUNTY",
    "state": "STAT PROV STATE",
    "country": "CTRY NATI COUNTRY",
    "service_company": "SRVC",
    "licence": "LIC LICN",
}
_X = "X XCOORD X_COORD XCOOR XWELL X_LOC XLOC SURFX SURF_X SURFACE_X EASTING EAST UTMX UTM_X UTME UTM_E"
_Y = "Y YCOORD Y_COORD YCOOR YWELL Y_LOC YLOC SURFY SURF_Y SURFACE_Y NORTHING NORTH UTMY UTM_Y UTMN UTM_N"
_LATITUDE = "LATI LAT LATD LATITUDE SLAT SURF_LAT"
_LONGITUDE = "LONG LON LOND LONGITUDE SLON SURF_LON"
_BUSHING = "EKB KB RKB KBE KB_ELEV KB_ELEVATION ELKB ELEV_KB"
_FLOOR = "EDF DF DFE DF_ELEV DF_ELEVATION ELDF ERT RTE"
_GROUND = "EGL GL GLE GL_ELEV GL_ELEVATION ELGL"
_LEVELS = {
    _BUSHING: re.compile(r"\br?k\.? ?b\b|kelly", re.IGNORECASE),
    _FLOOR: re.compile(r"\b(?:d\.? ?f|r\.? ?t|r\.? ?f)\b|floor|rotary", re.IGNORECASE),
    _GROUND: re.compile(r"\bg\.? ?l\b|ground", re.IGNORECASE),
}
_SEA_LEVEL = re.compile(r"\b(?:m\.?s\.?l|lat|ahd)\b|sea ?level", re.IGNORECASE)
_WATER_DEPTH = "WD WDEP WATD WDEPTH WATERDEPTH WATER_DEPTH WAT_DEP WTRD WDMS"
_SEA_BED_HEIGHT = "ESF ESB EML SFE SEABED"
_SEA_BED = re.compile(r"sea ?(?:floor|bed)|mud ?line", re.IGNORECASE)


def _text(header: Header, mnemonics: str) -> str:
    """The first value that says something. With no space after the dot, a value starts where the unit belongs."""
    items = (header[name] for name in mnemonics.split() if name in header)
    values = (item.value if item.value and parse_unit(item.unit) else f"{item.unit} {item.value}" for item in items)
    return next((value.strip() for value in values if not NO_VALUE.fullmatch(value.strip())), "")


def _length(header: Header, mnemonics: str) -> tuple[float, str, Item] | None:
    """The first of these items that holds a number, with its unit, which may follow the number."""
    for item in (header[name] for name in mnemonics.split() if name in header):
        unit = item.unit if not re.match(r"[-+]?\d+(?:[.,]\d*)?$", item.unit) else ""
        text = item.value if unit else f"{item.unit} {item.value}".strip()
        found = re.fullmatch(r"([-+]?[\d.,]*\d\.?(?:[eE][-+]?\d{1,2})?) ?([A-Za-z]+\.?|')?(?: [A-Za-z. ]*)?", text)
        if not found:
            continue
        grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?", found[1])
        try:
            value = float(found[1].replace(",", "" if grouped else "."))
        except ValueError:
            continue
        after = "ft" if found[2] == "'" else (found[2] or "").rstrip(".")
        after, unit = without_datum(after)[0], without_datum(unit)[0]
        if math.isfinite(value) and round(value, 2) not in USUAL_NULLS:
            return value, next((each for each in (after, unit) if factor_between(each, "m")), ""), item
    return None


def _elevation(header: Header, depth_unit: str) -> tuple[float | None, str]:
    """The height of depth zero above sea level, and the items that give it. Software writes 0 for an unknown one."""

    def height(mnemonics: str) -> tuple[float, Item] | None:
        for name in mnemonics.split():
            value, unit, item = _length(header, name) or (0.0, "", None)
            factor = factor_between(unit or depth_unit, "m")
            if item and factor and (value or name == "EPD" or (name == "EREF" and "sea level" in item.description)):
                return round(value * factor, 4), item
        return None

    zero, permanent = _text(header, "LMF DREF DMF"), _text(header, "PDAT PD")
    if _SEA_LEVEL.search(zero):
        return 0.0, "LMF"
    datum, above = height("EPD"), height("APD")
    if _LEVELS[_GROUND].search(permanent) and not (datum and datum[0]):
        datum = height(_GROUND)
    datum_m = datum[0] if datum else 0.0 if _SEA_LEVEL.search(permanent) else None
    level = "" if _SEA_BED.search(zero) else next((names for names, said in _LEVELS.items() if said.search(zero)), "")
    found = height("EREF ELZ") or height(level)
    if not found and above and datum_m is not None:
        return above[0] + datum_m, f"APD + {datum[1].name}" if datum else "APD"
    if not found and level != _GROUND and not _SEA_BED.search(zero):
        found = height(f"{_BUSHING} {_FLOOR}")
        if not found and (plain := height("ELEV ELEVATION")) and not _LEVELS[_GROUND].search(plain[1].description):
            found = plain
    if not found:
        return None, ""
    metres, item = found
    # Some software counts these heights from the permanent datum, and not from the sea.
    said = re.search(r"above perm|wrt epd", item.description, re.IGNORECASE)
    if datum and item is not datum[1] and ((above and abs(metres - above[0]) < 0.05) or said) and metres < datum[0]:
        return metres + datum[0], f"{item.name} + {datum[1].name}"
    return metres, item.name


def _ground(header: Header, depth_unit: str, elevation_m: float | None) -> float | None:
    """The height of the ground or sea bed above sea level. Software writes 0 for an unknown one."""

    def heights(mnemonics: str) -> list[tuple[float, str]]:
        found = filter(None, (_length(header, name) for name in mnemonics.split()))
        scaled = ((value * (factor_between(unit or depth_unit, "m") or 0), item) for value, unit, item in found)
        return [(round(metres, 4), item.description) for metres, item in scaled if metres]

    described = " ".join(name for name, item in header.items() if re.fullmatch(r"(?i)water depth", item.description))
    zero, permanent = _text(header, "LMF DREF DMF"), _text(header, "PDAT PD")
    found = [-abs(depth) for depth, _ in heights(f"{_WATER_DEPTH} {described} {_SEA_BED_HEIGHT}")]
    found += [height for height, _ in heights(_GROUND)]
    found += [height for height, said in heights("ELEV ELEVATION") if _LEVELS[_GROUND].search(said)]
    if _LEVELS[_GROUND].search(permanent) or _SEA_BED.search(permanent):
        found += [height for height, _ in heights("EPD")]
    if elevation_m is not None and (_LEVELS[_GROUND].search(zero) or _SEA_BED.search(zero)):
        found.append(elevation_m)
    return next((ground for each in found if (ground := ground_under(each, elevation_m)) is not None), None)


def ground_under(height_m: float, elevation_m: float | None) -> float | None:
    """A stated height of the ground, or None if it cannot be one under a rig at this elevation.

    Offshore, the depth of the water is often written in its place, with no sign.

    >>> ground_under(110, 25), ground_under(600, 604.5), ground_under(2000, 604.5)
    (-110, 600, None)
    """
    if elevation_m is not None and height_m > elevation_m + 1:
        return -height_m if 0 <= elevation_m <= HIGHEST_RIG_M and height_m <= DEEPEST_SEA_M else None
    return height_m if -DEEPEST_SEA_M <= height_m <= HIGHEST_M else None


def site_in(header: Header, depth_unit: str) -> Site:
    """The site that a header describes. A height with no unit of its own is in `depth_unit`."""
    site = replace(Site(), **{name: _text(header, mnemonics) for name, mnemonics in _TEXT.items()})  # type: ignore[arg-type]
    datum = _text(header, "GDAT GEODETIC_DATUM")
    place = latitude_longitude(_text(header, _LATITUDE), _text(header, _LONGITUDE))
    if place:
        site = replace(site, latitude=place[0], longitude=place[1], geodetic_datum=datum)
    x, y = _length(header, _X), _length(header, _Y)
    if not (x and y and x[0] and y[0]):
        # LATI and LONG are also used for a northing and an easting.
        x, y = _length(header, _LONGITUDE), _length(header, _LATITUDE)
        said = y and (y[1] or "northing" in y[2].description.lower())
        x, y = (x, y) if said and x and y and min(abs(x[0]), abs(y[0])) > 360 else (None, None)
    if x and y and x[1] == y[1] == "" and not place and _in_degrees(x[2], y[2]):
        site = replace(site, latitude=y[0], longitude=x[0], geodetic_datum=datum)
    elif x and y:
        site = replace(site, x=x[0], y=y[0], xy_unit=x[1] or y[1])
    system = _text(header, "HZCS CRS COORDSYS PROJ PROJECTION EPSG")
    if not system and re.fullmatch(r"(?i:zone )?\d\d? ?[A-Z]?", zone := _text(header, "UTMZ UTM_ZONE UTM ZONE")):
        system = f"UTM {zone}"
    # With no head, the projection is still that of the file's columns of coordinates.
    if system or site.x is not None:
        site = replace(site, crs=system if datum in system else f"{datum} {system}".strip())
    elevation, source = _elevation(header, depth_unit)
    if elevation is not None and (
        LOWEST_M <= elevation <= HIGHEST_M or (source == "EREF" and -DEEPEST_SEA_M < elevation < 0)
    ):
        site = replace(site, elevation_m=elevation, elevation_source=source)
    return with_signs(replace(site, ground_m=_ground(header, depth_unit, site.elevation_m)))


def _in_degrees(x: Item, y: Item) -> bool:
    """Whether X and Y hold a longitude and a latitude."""
    return latitude_longitude(y.value, x.value) is not None
