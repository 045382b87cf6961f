"""What lets `apply` resume: each task's outcome, kept under a hash of the model, the files' bytes and the code."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from core.base.cache import code_version, digest, file_hash
from core.base.disk import private_folder, write_whole
from core.base.errors import InputError
from core.commands.apply.tasks import Outcome, Task, unpacked
from core.commands.apply.workers import Workers, perform_all
from core.files.limits import check_size


class Outcomes:
    """The outcomes of tasks, on disk. A task's key is a hash of all that its outcome depends on."""

    def __init__(self, folder: Path, workers: Workers) -> None:
        self._folder, self._workers = folder, workers
        self._used: set[str] = set()
        self.hashes: dict[str, str] = {}
        self.fresh: set[str] = set()

    def hash_file(self, path: str) -> None:
        try:
            if not Path(path).is_file():
                raise InputError("there is no such file. Check the path.", file=path)
            check_size(path, Path(path).stat().st_size)
            self.hashes[path] = self.hashes.get(path) or file_hash(Path(path))
        except OSError as error:
            raise InputError(f"{error.strerror}. Check the path.", file=path) from None

    def _stored(self, key: str) -> Outcome | None:
        return unpacked((self._folder / key).read_bytes()) if (self._folder / key).is_file() else None

    def complete(self, title: str, tasks: Iterable[Task], model_key: str = "") -> dict[str, Task]:
        """Run the tasks that have no successful outcome yet. Returns them all by key."""
        keyed = {
            digest(code_version(), model_key, [(path, self.hashes[path]) for path in t.files], t.answers, t.wells): t
            for t in tasks
        }
        self._used |= keyed.keys()
        total, every_s = sum(len(task.wells) or 1 for task in keyed.values()), 0.1 if sys.stderr.isatty() else 10
        # A quick reading shows no bar, so that a refusal is the only message.
        unit, delay_s = (" wells", 0) if model_key else (" files", every_s)
        with tqdm(desc=title, total=total, unit=unit, mininterval=every_s, delay=delay_s) as bar:

            def pending() -> Iterable[tuple[str, Task]]:
                for key, task in keyed.items():
                    # A problem may have been a passing one, such as a locked file, so it is tried again.
                    if (stored := self._stored(key)) and not stored.problems:
                        bar.update(len(task.wells) or 1)
                    else:
                        yield key, task

            def keep(key: str, data: bytes | None) -> None:
                unchanged = False
                with suppress(OSError):
                    unchanged = all(file_hash(Path(path)) == self.hashes[path] for path in keyed[key].files)
                if data is not None and unchanged:
                    write_whole(private_folder(self._folder) / key, data)
                self.fresh.add(key)
                bar.update(len(keyed[key].wells) or 1)

            perform_all(self._workers, pending(), keep)
        return keyed

    def of(self, key: str, task: Task) -> Outcome:
        cause = "the file changed while it was read, or its worker died, as from lack of memory. Run the command again."
        return self._stored(key) or Outcome(problems=(f"{', '.join(task.files)}: {cause}",))

    def forget_fresh(self) -> None:
        """Remove what this run added."""
        for key in self.fresh:
            (self._folder / key).unlink(missing_ok=True)
        with suppress(OSError):
            self._folder.rmdir()

    def prune(self) -> None:
        """Remove the outcomes of other models and of files that have changed or gone."""
        for file in self._folder.iterdir():
            if file.name not in self._used:
                file.unlink()
