"""Saving a tab's study. The browser edits it without asking, so this is where its controls' edits are checked."""

from components.server.lab import Lab
from core.base.errors import InputError
from core.base.threads import never
from core.engine.edit_checks import checked_edit
from core.study.schema import Study
from core.workspace.inbox import Inbox
from core.workspace.library import Saved
from core.workspace.versions import Trail, saved_text, version_of


def _edited_from(lab: Lab, study_id: str, based_on: str, version: str) -> Study | None:
    """The study that a save changes. None if that is no longer kept, or if Undo or Redo has led to a saved version."""
    try:
        if not lab.library.versions(study_id).is_whole(version):
            return lab.engine.resolve(lab.library.open(study_id, based_on).study)
    except InputError:
        pass
    return None


def save_edit(lab: Lab, study_id: str, based_on: str, study: Study, inbox: Inbox, trail: Trail) -> Saved:
    """Save a change to the version `based_on`, unless `checked_edit` refuses it. The page then takes it back."""
    if before := _edited_from(lab, study_id, based_on, version_of(saved_text(study, inbox))):
        with lab.jobs.background(never):
            checked_edit(lab.engine, before, study)
    return lab.library.save(study_id, based_on, study, inbox, trail)
