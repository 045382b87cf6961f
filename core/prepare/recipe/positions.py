"""Finding a kind of measurement among the clustered columns."""

from core.prepare.recipe.selection import FeatureCurve
from core.wells.families import FAMILIES


def position_of(columns: tuple[FeatureCurve, ...], *families: str) -> int | None:
    """The first column of the first of these families that is in its family's unit. Any unit serves for a ratio."""
    for key in families:
        for index, column in enumerate(columns):
            if column.family == key and (key.startswith("gamma") or column.unit == FAMILIES[key].unit):
                return index
    return None
