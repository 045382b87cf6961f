"""A study and its files as one zip archive.

Nothing is ever extracted under a name that the archive gives. The study's paths only choose members, whose bytes go
into the file store.
"""

import io
import posixpath
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from core.base.disk import base_name, disk_trouble, is_full, stored_name
from core.base.errors import InputError
from core.files.limits import check_size
from core.files.photos.metadata import without_metadata
from core.migrations.studies import load_study
from core.study.schema import Study
from core.study.toml import LARGEST_STUDY_BYTES, parse_toml, study_text
from core.workspace.store import REFERENCE, FileStore, whole_copy

STUDY_MEMBER = "study.toml"
MOST_MEMBERS = 10_000
MOST_UNPACKED_BYTES = 4 * 2**30
MOST_INDEX_BYTES = 8 * 2**20


def is_bundle(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".zip"


def check_limits(name: str, count: int, size: int) -> None:
    """Refuse an archive of too many files or bytes."""
    if count > MOST_MEMBERS:
        raise _too_many(name)
    if size > MOST_UNPACKED_BYTES:
        raise InputError(
            f"an archive may unpack to {MOST_UNPACKED_BYTES / 2**30:g} GB at most, and this comes to "
            f"{size / 2**30:,.1f} GB. Split the study, or the archive.",
            file=name,
        )


def _too_many(name: str) -> InputError:
    return InputError(
        f"an archive may hold {MOST_MEMBERS:,} files at most. Split the study, or the archive.", file=name
    )


def write_bundle(study: Study, root: Path, stream: IO[bytes]) -> None:
    """Write a resolved study whose paths are relative to `root`, with every file that it or its scenarios name.

    A bundle is made to be sent, so its copies of photographs have no camera metadata.
    """
    photos = {photo.file for each in (study, *study.scenarios) for entry in each.wells for photo in entry.photos}
    members, seen = {}, Counter[str]()
    for path in sorted(study.paths()):
        if REFERENCE.fullmatch(path):
            whole_copy(root, path)
        name = stored_name(path)
        seen[name.casefold()] += 1
        copy = seen[name.casefold()]
        members[path] = f"files/{name}" if copy == 1 else f"files {copy}/{name}"
    text = study_text(study.with_paths(members.__getitem__)).encode()
    check_limits(study.title, len(members) + 1, len(text) + sum((root / path).stat().st_size for path in members))
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
        archive.writestr(STUDY_MEMBER, text)
        for path, member in members.items():
            if path in photos:
                archive.writestr(member, without_metadata((root / path).read_bytes(), base_name(path)))
            else:
                archive.write(root / path, member)


class _Archive(io.FileIO):
    """zipfile reads an archive's whole index before its members can be counted, so a huge one is stopped here."""

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > MOST_INDEX_BYTES:
            raise _too_many(base_name(str(self.name)))
        return super().read(-1 if size is None else size)


def member_key(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path.replace("\\", "/")))


def _study_member(members: dict[str, zipfile.ZipInfo], name: str) -> str:
    """A bundle that was unpacked and zipped again has its study inside a folder, perhaps under another name."""
    studies = [key for key in members if key.lower().endswith(".toml") and not base_name(key).startswith(".")]
    studies = [key for key in studies if base_name(key) == STUDY_MEMBER] or studies
    if len(studies) != 1:
        raise InputError(
            f"a bundle holds one {STUDY_MEMBER}, and this archive has {len(studies) or 'no'} study files. "
            "Unpack it, and open the files inside.",
            file=name,
        )
    if members[studies[0]].file_size > LARGEST_STUDY_BYTES:
        raise InputError(f"a study file may be {LARGEST_STUDY_BYTES // 2**20} MB at most.", file=name)
    return studies[0]


def _unpack(archive: zipfile.ZipFile, name: str, store: FileStore) -> Study:
    members = {member_key(member.filename): member for member in archive.infolist() if not member.is_dir()}
    found = _study_member(members, name)
    with archive.open(members[found]) as source:
        text = b"".join(iter(lambda: source.read(2**20), b""))

    def unpacked(study: Study) -> Study:
        wanted = {path: member_key(posixpath.join(posixpath.dirname(found), path)) for path in sorted(study.paths())}
        for path, key in wanted.items():
            if key not in members:
                raise InputError(f"its study names '{path}', which is not in the bundle. Export it again.", file=name)
            check_size(f"{name}, {path}", members[key].file_size)
        references = {}
        for key in dict.fromkeys(wanted.values()):
            with archive.open(members[key]) as source:
                references[key] = store.receive(source, key)
        return study.with_paths(lambda path: references[wanted[path]])

    shown = f"{name}, {STUDY_MEMBER}"
    return load_study(parse_toml(text, shown), shown, store.root, unpacked).study


@contextmanager
def opened_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """A zip archive that is within the limits. Damage that shows while it is read becomes a refusal."""
    try:
        with _Archive(path) as file, zipfile.ZipFile(file) as archive:
            listed = archive.infolist()
            check_limits(path.name, len(listed), sum(member.file_size for member in listed))
            # zipfile holds a deflated member to its declared size, but would expand the other methods without bound.
            usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if any(each.flag_bits & 1 or each.compress_type not in usual for each in listed):
                raise InputError(
                    "it has a password or an unusual compression. Zip it again with neither.", file=path.name
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise InputError(
            "this is not a zip archive, or it is damaged. Copy or export it again.", file=path.name
        ) from None
    except OSError as error:
        if is_full(error):
            raise InputError(disk_trouble(error), file=path.name) from None
        raise InputError(f"{error.strerror}. Check the file and its path.", file=path.name) from None


def read_bundle(path: Path, store: FileStore) -> Study:
    """The study in a bundle, not yet resolved, with its files copied into the store."""
    with opened_zip(path) as archive:
        return _unpack(archive, path.name, store)
