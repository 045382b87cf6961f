"""Each well's fluid under the study's contacts, and the contacts that its logs suggest."""

import numpy as np

from core.base.arrays import Ints
from core.engine.engine import Engine
from core.engine.paths import PATH, path_of
from core.engine.reads import ROCK
from core.engine.stages import stage
from core.petrophysics.contacts import Contact, ContactKind, contacts_in, fluid_under, legs_at, shared_contacts
from core.study.schema import Study


def well_legs(engine: Engine, study: Study, name: str) -> Ints:
    """The fluid that the contacts allow at every depth of the whole well, as in `legs_at`."""
    well = engine.whole(study, name)
    depth = well.logs.depth_m
    return legs_at(study.contacts, name, depth, path_of(engine, study, name).tvdss(depth), well.tops)


def well_fluid(engine: Engine, study: Study, name: str) -> Ints:
    """The fluid at every depth of the whole well, as a place in `FLUID_NAMES`, or −1."""
    fluid = engine.rock(study, name).fluid
    return fluid_under(fluid, well_legs(engine, study, name)) if study.contacts else fluid


@stage(ROCK | PATH)
def suggested_contacts(engine: Engine, study: Study) -> list[Contact]:
    """The contacts that the logs show, each for the wells that show it. A well needs an elevation to show any."""

    def of_well(name: str) -> list[tuple[ContactKind, float]]:
        tvdss = path_of(engine, study, name).tvdss(engine.whole(study, name).logs.depth_m)
        return contacts_in(engine.rock(study, name), tvdss) if np.isfinite(tvdss).any() else []

    return shared_contacts({name: of_well(name) for name in study.names})


def contact_depths(engine: Engine, study: Study, name: str) -> dict[int, float]:
    """The measured depth at which a well's logs first cross each of its contacts, by their place in the study."""
    depth = engine.whole(study, name).logs.depth_m
    tvdss, found = path_of(engine, study, name).tvdss(depth), {}
    for at, contact in enumerate(study.contacts):
        crossed = np.flatnonzero((tvdss[:-1] <= contact.tvdss_m) & (tvdss[1:] > contact.tvdss_m))
        if contact.is_for(name) and len(crossed):
            about = slice(crossed[0], crossed[0] + 2)
            found[at] = float(np.interp(contact.tvdss_m, tvdss[about], depth[about]))
    return found
