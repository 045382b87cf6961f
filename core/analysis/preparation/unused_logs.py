"""The main logs that the fitted wells have and the default choice of curves leaves out."""

from core.base.notes import Note
from core.engine.engine import Engine
from core.engine.reads import OFFERED
from core.engine.stages import stage
from core.prepare.recipe.selection import passed_over
from core.study.schema import Study


@stage(OFFERED)
def unused_log_notes(engine: Engine, study: Study) -> list[Note]:
    """A note on each, with the reason. Where the study names its curves, there are none."""
    if study.features.curves is not None:
        return []
    troubles = engine.troubles(study)
    offers = {name: engine.offer(study, name) for name in study.fitted if name not in troubles}
    return passed_over(offers, engine.clustered_curves(study))
