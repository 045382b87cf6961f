"""A scheme as a file of its own, to use in another study. It is the `[scheme]` table of a study file."""

import tomllib

import tomli_w
from pydantic import ValidationError

from core.base.errors import InputError
from core.base.settings import Section
from core.facies.scheme import Scheme
from core.study.refusals import refusal

LARGEST_SCHEME_BYTES = 2**20


class _SchemeFile(Section):
    scheme: Scheme


def scheme_text(scheme: Scheme) -> str:
    """The facies and the rules as TOML. Assignments belong to one study's wells, and are left out."""
    return tomli_w.dumps({"scheme": scheme.model_dump(mode="json", exclude={"assignments"}, exclude_none=True)})


def parse_scheme(content: bytes, source: str) -> Scheme:
    """The scheme in a scheme file or a study file. `source` names the file in a refusal."""
    remedy = "Give the file that Export writes in this dialog, or a study file."
    if len(content) > LARGEST_SCHEME_BYTES:
        raise InputError(f"a scheme may be {LARGEST_SCHEME_BYTES // 2**20} MB at most. {remedy}", file=source)
    try:
        data = {"scheme": tomllib.loads(content.decode("utf-8-sig")).get("scheme", {})}
        scheme = _SchemeFile.model_validate(data).scheme
    except ValidationError as error:
        raise refusal(error, data, source) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not TOML in UTF-8 ({error}). {remedy}", file=source) from None
    if not scheme.facies:
        raise InputError(f"it has no [[scheme.facies]]. {remedy}", file=source)
    return scheme
