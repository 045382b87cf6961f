"""What a curve's name, description and API code say of its family, by the table in `mnemonics.toml`."""

import functools
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

NO_FAMILY = "none"
EXACT, AFFIXED, HINTED = 4, 3, 2
"""The weight of a listed mnemonic; of a general one, or one with a prefix or suffix; and of an ambiguous one."""

_CYRILLIC = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
_LATIN = "A,B,V,G,D,E,E,ZH,Z,I,I,K,L,M,N,O,P,R,S,T,U,F,H,C,CH,SH,SHCH,,Y,,E,YU,YA"
_TRANSLITERATION = str.maketrans(dict(zip(_CYRILLIC, _LATIN.split(","), strict=True)) | {"Δ": "D"})

# GR_FLAG, RHOB_QC and DT_DEPTH are about a curve, and measure no rock.
_ABOUT_A_CURVE = re.compile(
    r"FLAGS?|FLG|L?QC|QUAL(?:ITY)?|MASK|BAD|ERR(?:OR)?|SD|STD|UNCERT\w*|SIG|CONF|SHIFT|DEPTH|TIME|TEMP|GAIN|OFFSET"
    r"|CLASS|ZONE"
)
_ONE_TERM = re.compile(r"(TRANSIT|TRAVEL|REAL|FLUSHED|INVADED)[\W_]+(TIME|ZONE)")
# ILD_LOG10 is not in its family's unit, and DT_MATRIX and GR_CLEAN are parameters.
_NOT_THE_LOG = re.compile(
    r"LOG10|LN|ZSCORE|SCALED|RATIO|DIFF|GRAD(?:IENT)?|VS|MA|MAT|MATRIX|FL|FLUID|MUD|ST|STONELEY|MIN|MAX|CLEAN|SHALE"
    r"|CUT|CUTOFF|BASELINE|INDEX|IRR|TYPE|METHOD"
)
_TOOL_PREFIX = re.compile(
    r"[LM]WD|WL|ARC|CDR|ADN|RAB|GVR|EWR|AIT|HRLT|DSI|OH|RAW|EDIT(?:ED)?|FINAL|COMP|CORR|LOG|LFP|NO?RM"
)
_SECOND_BEST = re.compile(r"UNC|UNCORR?|RAW|RT|REALTIME|REP|RPT|REPEAT|OLD|ORIG|SYN\w*|PRED|UP|DN|LEFT|RIGHT")
# "Shale volume from neutron" is no neutron log.
_ITS_SOURCES = re.compile(r" (?:corrected for|from(?! thorium| potassium)|using|based on) .*")
_REPEAT = re.compile(r"(?::\d+| \(run \d+\))+$")
_REACHES = {
    "flushed": re.compile(r"MICRO\w*|MIC|XO|MSFL|FLUSHED"),
    "shallow": re.compile(r"SHALLOW|SHALL?|SHLW?|SHA?|S|SN|SHORT"),
    "medium": re.compile(r"MEDIUM|MED|MID|M"),
    "deep": re.compile(r"DEEP|DEP|DP|D"),
}
_SHORT_STEMS = ("GR", "DT")
LONGEST_AFFIX = 4


@dataclass(frozen=True)
class Vote:
    """How strongly a name indicates a family. `rank` sorts the names of one family, the most usual first."""

    weight: int
    rank: tuple[int, int]


@dataclass(frozen=True)
class _Entry:
    """One family's part of the table."""

    mnemonics: re.Pattern[str]
    general: frozenset[str]
    ambiguous: frozenset[str]
    words: re.Pattern[str]
    api: re.Pattern[str]
    kinds: tuple[str, ...]

    @staticmethod
    def of(table: dict[str, Any]) -> "_Entry":
        general, ambiguous, kinds = (table.pop(key, "").split() for key in ("general", "ambiguous", "kinds"))
        words, api = (re.compile("|".join(table.pop(key, ["(?!)"]))) for key in ("words", "api"))
        listed = [*" ".join(table.values()).split(), *ambiguous]
        mnemonics = re.compile("|".join(f"({each})" for each in listed))
        return _Entry(mnemonics, frozenset(general), frozenset(ambiguous), words, api, tuple(kinds))


_TEXT = files(__package__).joinpath("mnemonics.toml").read_text(encoding="utf-8")
TABLE = {key: _Entry.of(table) for key, table in tomllib.loads(_TEXT).items()}


def name_words(mnemonic: str) -> list[str]:
    """A name's parts, in Latin capitals, without the number that tells it from a repeat.

    >>> name_words("ГГК-п:2"), name_words("Transit time")
    (['GGK', 'P'], ['TRANSITTIME'])
    """
    name = _REPEAT.sub("", mnemonic[:80]).upper().translate(_TRANSLITERATION)
    return re.findall(r"[^\W_]+", _ONE_TERM.sub(r"\1\2", name)) or [""]


def about_a_curve(mnemonic: str) -> str | None:
    """The family, "depth" or "label", of a name such as GR_FLAG; None for any other."""
    words = name_words(mnemonic)
    if any(_ABOUT_A_CURVE.fullmatch(word) for word in words[1:]) and not _listed("".join(words)).get("temperature"):
        return "depth" if "DEPTH" in words else "label"
    return None


@functools.lru_cache(maxsize=16384)
def _listed(name: str) -> dict[str, Vote]:
    votes = {}
    for key, entry in TABLE.items():
        if found := entry.mnemonics.fullmatch(name):
            weight = HINTED if name in entry.ambiguous else AFFIXED if name in entry.general else EXACT
            votes[key] = Vote(weight, (0, (found.lastindex or 1) - 1))
    return votes


def _readings(words: list[str]) -> Iterator[tuple[str, int]]:
    """The mnemonics that a name may stand for, the likeliest first, each with the most that it can weigh."""
    # DT_2 is a second run of DT, where DT2 is another log.
    if len(words) == 2 and len(words[1]) == 1 and words[1].isdigit() and len(words[0]) > 1:
        yield words[0], AFFIXED
    yield "".join(words), EXACT
    if any(_NOT_THE_LOG.fullmatch(word) for word in words[1:]):
        return
    for count in range(min(len(words) - 1, 3), 0, -1):
        yield "".join(words[:count]), AFFIXED
    # One letter is too little evidence: X1 is no coordinate, and K2 no permeability.
    if len(numbered := words[0].rstrip("0123456789")) > 1:
        yield numbered, AFFIXED
    if len(words) > 1 and not _NOT_THE_LOG.fullmatch(words[0]):
        if _TOOL_PREFIX.fullmatch(words[0]):
            yield from ((name, min(weight, AFFIXED)) for name, weight in _readings(words[1:]))
        yield from ((word, HINTED) for word in words[1:4] if len(word) > 1 and word != "RT")
    for cut in range(1, min(LONGEST_AFFIX + 1, len(words[0]))):
        stems = words[0][:-cut], words[0][cut:]
        yield from ((stem, HINTED) for stem in stems if len(stem) > 2 or stem in _SHORT_STEMS)


def _with_reach(votes: dict[str, Vote], words: list[str]) -> dict[str, Vote]:
    """RES_MICRO and RT_SHAL read as far into the rock as their suffix says, whatever their stem would alone."""
    said = next((key for word in words[1:] for key, reach in _REACHES.items() if reach.fullmatch(word)), None)
    named = next((key for key in ("deep", "resistivity") if key in votes), None)
    if not (said and named) or votes[named].rank[0] % 10 == 0:
        return votes
    return {said: votes[named]}


@functools.lru_cache(maxsize=16384)
def name_votes(mnemonic: str) -> dict[str, Vote]:
    """The families that a name indicates.

    >>> {key: vote.weight for key, vote in name_votes("RHOC").items()}, list(name_votes("ARC_GR_UNC_RT"))
    ({'density_correction': 3, 'density': 2}, ['gamma'])
    """
    words = name_words(mnemonic)
    second_best = any(_SECOND_BEST.fullmatch(word) for word in words) and len(words) > 1
    for looseness, (name, most) in enumerate(_readings(words)):
        found = {
            key: Vote(min(vote.weight, most), (10 * second_best + min(looseness, 9), vote.rank[1]))
            for key, vote in _listed(name).items()
            # Two weak signs do not make a strong one.
            if most > HINTED or (vote.weight > HINTED and key not in ("depth", "coordinate", "label", "drilling"))
        }
        if found:
            return _with_reach(found, words)
    return {}


@functools.lru_cache(maxsize=16384)
def described(text: str) -> tuple[str, ...]:
    """The families that a description or long heading mentions, the narrowest first.

    >>> described("Density porosity (limestone)")
    ('porosity', 'density')
    """
    letters = "".join(
        each if each in "йё" else unicodedata.normalize("NFKD", each)[0] for each in text[:200].casefold()
    )
    words = _ITS_SOURCES.sub("", re.sub(r"[\W_]+", " ", letters)).strip()
    return tuple(key for key, entry in TABLE.items() if entry.words.search(words)) if words else ()


def api_family(code: str) -> str | None:
    """The family of a LAS curve's API log code, or None.

    >>> api_family("07 120 46 00"), api_family("7 10 0 0"), api_family("4535001"), api_family("00 001 00 00")
    ('deep', 'sp', 'density', None)
    """
    found = re.fullmatch(r"(\d\d?) +(\d{1,3}) +(\d\d?)(?: +\d\d?)?", code.strip())
    found = found or re.fullmatch(r"(\d\d)(\d{3})(\d\d)(?:\d\d)?", code.strip())
    if not found:
        return None
    written = f"{found[1]:0>2} {found[2]:0>3} {found[3]:0>2}"
    return next((key for key, entry in TABLE.items() if entry.api.fullmatch(written)), None)
