"""The signs of latitude and longitude, which files leave out where they go without saying."""

import re
from dataclasses import replace

from core.wells.earth import datum_code, is_used_at, projection_code
from core.wells.site import Site

_SOUTHERN = re.compile(r"australia|aus?|new zealand|nzl?|argentina|bolivia|peru|angola|mozambique", re.IGNORECASE)
_WESTERN = re.compile(
    r"u\.?s\.?(?:a\.?)?|united states.*|canada|can?|m[eé]xico|bra[sz]il|argentina|bolivia|peru|colombia|venezuela"
    r"|ecuador|trinidad.*|guyana|suriname",
    re.IGNORECASE,
)
_NORTH_AMERICAN = re.compile(
    r"alabama|alaska|arizona|arkansas|california|colorado|connecticut|delaware|florida|georgia|idaho|illinois|indiana"
    r"|iowa|kansas|kentucky|louisiana|maine|maryland|massachusetts|michigan|minnesota|mississippi|missouri|montana"
    r"|nebraska|nevada|new (?:hampshire|jersey|mexico|york|brunswick)|(?:north|south|[ns]\.?) ?(?:carolina|dakota)"
    r"|ohio|oklahoma|oregon|pennsylvania|rhode island|tennessee|texas|utah|vermont|(?:west )?virginia|washington"
    r"|wisconsin|wyoming|alberta|british columbia|saskatchewan|manitoba|ontario|qu[eé]bec|nova scotia|newfoundland.*"
    r"|yukon|northwest territories|nunavut"
    r"|a[blkzr]|bc|c[aot]|fl|ga|i[adln]|k[sy]|la|m[abdeinost]|n[bcdehjmsvy]|o[hknr]|pa|s[cdk]|t[nx]|ut|v[at]|w[ivy]",
    re.IGNORECASE,
)
_AUSTRALIAN = re.compile(
    r"(?:western|south) australia|queensland|qld|new south wales|nsw|victoria|vic|tasmania|northern territory",
    re.IGNORECASE,
)
_AMERICAN_NUMBER = re.compile(r"[0-6]\d-\d{3}-\d{5}(?:-\d\d){0,2}|.*\dW[1-6](?:/?\d\d?)?", re.IGNORECASE)


def _signs(site: Site, longitude: float, latitude: float) -> tuple[float, float]:
    if _SOUTHERN.fullmatch(site.country) or _WESTERN.fullmatch(site.country):
        west, south = _WESTERN.fullmatch(site.country), _SOUTHERN.fullmatch(site.country)
        return -abs(longitude) if west else longitude, -abs(latitude) if south else latitude
    if longitude < 0 or latitude < 0:
        return longitude, latitude
    american = _NORTH_AMERICAN.fullmatch(site.state) or any(map(_AMERICAN_NUMBER.fullmatch, site.identifiers))
    if american and not site.country and longitude > 52 and latitude > 24:
        return -longitude, latitude
    if _AUSTRALIAN.fullmatch(site.state) and longitude > 110 and latitude < 45:
        return longitude, -latitude
    places = [(east * longitude, north * latitude) for east in (1, -1) for north in (1, -1)]
    # A UTM zone whose name gives no hemisphere could be in either.
    systems = [projection_code(site.crs), projection_code(site.crs, south=True)]
    for codes in (systems, [datum_code(site.geodetic_datum)]):
        if inside := [place for place in places if any(code and is_used_at(code, *place) for code in codes)]:
            return inside[0]
    return longitude, latitude


def with_signs(site: Site) -> Site:
    """The site with the signs that its country, state, well number, projection or datum call for.

    >>> with_signs(Site(state="Kansas", latitude=38.25, longitude=98.75)).longitude
    -98.75
    """
    if site.longitude is None or site.latitude is None:
        return site
    longitude, latitude = _signs(site, site.longitude, site.latitude)
    return replace(site, longitude=longitude, latitude=latitude)
