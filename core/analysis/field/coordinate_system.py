"""The name of the coordinate system that the study's wells are mapped in."""

from collections import Counter

import numpy as np

from core.analysis.field.places import well_places
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.study.schema import Study
from core.wells import earth


def coordinate_words(engine: Engine, study: Study) -> str:
    """A sentence for a map or a section; "" if no well has a place. A system that no file names is not guessed."""
    places = well_places(engine, study)
    if np.isnan(places.heads_m).all():
        return ""
    if places.origin:
        return "Coordinates: a local plane in the midst of the wells, from their longitudes and latitudes."
    paths = (path_of(engine, study, name) for name in study.names)
    unconverted = [path for path, head in zip(paths, places.heads_m, strict=True) if path.xy_m == tuple(head)]
    if named := Counter(path.crs for path in unconverted if path.crs):
        return f"Coordinates: {named.most_common(1)[0][0]}."
    codes = (earth.utm_zone_of(path.xy_m, path.lon_lat) for path in unconverted if path.xy_m and path.lon_lat)
    if code := next(filter(None, codes), None):
        hemisphere = "S" if code == earth.utm_code(code % 100, south=True) else "N"
        return (
            f"Coordinates: UTM zone {code % 100}{hemisphere} by the wells' latitudes and longitudes; datum not stated."
        )
    return "Coordinates: as in the files, which do not name their system."
