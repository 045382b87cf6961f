"""The study's `[field]` table: what the map and the section show, on the Field page and on paper."""

from typing import Literal

from pydantic import Field

from core.base.settings import Section

SectionTrack = Literal["log", "core", "probability", "unfamiliar", "pay", "contacts"]
MOST_AT_A_TIME = 12


class FieldSettings(Section):
    """None of these changes a facies. A formation, well or log that the study lacks gives way to the default.

    Attributes
    ----------
    zone, datum
        The formation that the map sums up and the section opens on, and the one whose top the section is hung from.
    route
        The ids of the section's wells, in order. With none, the section has all the wells that have the zone.
    first_well
        The place in the route, from 0, of the first well on show.
    map_shows
        "facies" for pies, a sum such as "net_m", or the share of one facies, as in "share F3".
    """

    zone: str | None = Field(None, title="Zone on show")
    datum: str | None = Field(None, title="Flatten on")
    route: tuple[str, ...] = ()
    wells_at_a_time: int | None = Field(None, ge=2, le=MOST_AT_A_TIME)
    first_well: int = Field(0, ge=0)
    log: str | None = None
    tracks: tuple[SectionTrack, ...] = ("log", "core", "unfamiliar")
    spacing: Literal["even", "distance"] = "even"
    map_shows: str = "facies"
