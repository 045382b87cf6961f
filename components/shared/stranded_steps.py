"""Steps that an edit leaves with nothing to act on, which would otherwise stop every well."""

from functools import partial

from components.framework.wiring import say
from components.server.lab import Scene
from core.engine.step_checks import step_faults
from core.study.schema import Study


def with_stranded_steps_off(scene: Scene, edited: Study) -> Study:
    """The edited study, resolved, with each such step switched off. The user is told."""
    study = scene.engine.resolve(edited)
    faults = step_faults(study, partial(scene.engine.loaded_or_empty, study))
    if not faults:
        return study
    lines = (f"Step {number} is switched off, since {fault.cause}." for number, fault in faults.items())
    say("\n".join(lines), "caution")
    return scene.engine.resolve(study.updated({f"prepare.steps.{number - 1}.enabled": False for number in faults}))
