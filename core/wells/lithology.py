"""What the class labels of a core description mean."""

import re
from functools import lru_cache

from core.wells.names import without_accents

# The codes of the FORCE 2020 wells, and the short classes of the West of Shetland cores.
_TITLES = {
    "30000": "Sandstone",
    "65030": "Sandstone/Shale",
    "65000": "Shale",
    "80000": "Marl",
    "74000": "Dolomite",
    "70000": "Limestone",
    "70032": "Chalk",
    "88000": "Halite",
    "86000": "Anhydrite",
    "99000": "Tuff",
    "90000": "Coal",
    "93000": "Basement",
    "s": "Sandstone",
    "os": "Oil-stained sandstone",
    "is": "Clay-prone sandstone",
    "ih": "Sandy mudstone",
    "sh": "Mudstone",
    "bs": "Bad sandstone",
}

# Tried in order, so mixtures come before their parts.
_KINDS = {
    "mixed": r"sand\w*\s*[/-]\s*(shale|clay|mud)|(shale|clay|mud)\w*\s*[/-]\s*sand|heterolith|sandy (shale|clay|mud)",
    "marl": r"\bmarl(stone)?\b|\bmrl\b",
    "marly": r"(marly|calcareous) (shale|clay|mud)",
    "silt": r"silt(stone)?\b|\bsltst\b",
    "sand": r"sand(stone)?s?\b|\bsst?\b|conglomerate|gravel",
    "shale": r"shales?\b|clay(stone)?s?\b|mud(stone|rock)?s?\b|\bclst\b",
    "chalk": r"chalk",
    "dolomite": r"dolo(mite|stone)|\bdol\b",
    "limestone": r"limestone|carbonate|(grain|pack|wacke)stone|\blst?\b",
    "salt": r"halite|salt",
    "anhydrite": r"anhydrite|gypsum",
    "coal": r"coal|lignite",
    "volcanic": r"tuff|volcanic|basalt",
    "basement": r"basement|granite|gneiss|schist|phyllite|metamorphic",
}

# Portuguese, Spanish, French, German, Dutch, Norwegian, Polish, Russian and Chinese, without accents. Each matches a
# word's start, or any part of a Chinese name. The first such word decides.
_FOREIGN = {
    "marl": "marga$ marne$ mergel margiel мергел 泥灰岩",
    "limestone": "calcario$ calcarenit calcilutit calcis?siltit calcir?rudit coquina caliza calcaire$ kalkst kalk$ "
    "kalksteen wapien carbonato$ известняк 灰岩",
    "chalk": "giz$ creta$ craie kreide krijt kritt kreda мел$ 白垩",
    "dolomite": "dolomiet$ dolomit[oa]?s?$ dolomi[ae]s?$ доломит$ 白云岩",
    "silt": "siltit limolit siltstein siltsteen leem$ schluff mulowiec mułowiec алеврол 粉砂岩",
    "sand": "arenit[oa] areia arenisca arena$ gres$ sable$ sandstein conglomerad conglomerat$ konglomerat "
    "zand$ zandsteen grind$ piaskow piasek песчаник песок конгломерат гравелит 砂岩 砾岩",
    "shale": "folhelho argilit argila$ lamito lutita arcill(a|olita)$ argile$ tonstein ton$ schieferton leirst "
    "klei$ kleisteen schalie leire skifer łupek iłow аргиллит глин[аы]$ 泥岩 页岩",
    "salt": "halita sal$ sel$ steinsalz steenzout zout$ salz$ sol$ silvinita carnalita соль$ галит 盐岩",
    "anhydrite": "anidrita anhidrita anhydrie?t$ anhydryt gipsita gesso yeso gypse gips$ ангидрит гипс$ 石膏",
    "coal": "carvao charbon \\w*kohle$ (?:steen|bruin)?kool$ kull$ wegiel linhito уголь 煤",
    "volcanic": "tufo$ toba$ tuf$ diabas vulcanic базальт туф$ 凝灰岩 玄武岩",
    "basement": "embasamento basamento socle granit[oa]?$ gnaisse gneis$ xisto esquisto filito quartzito grunnfjell "
    "фундамент гранит$ 花岗岩",
}
_FOREIGN_PATTERNS = {kind: re.compile(without_accents(words).replace(" ", "|")) for kind, words in _FOREIGN.items()}


MOST_ROCK_TYPES = 8


def rock_type_name(place: int) -> str:
    """The core class of plugs of one rock type. `place` is 0 for the poorest."""
    return f"Rock type {place + 1}"


def names_lithology(mnemonic: str) -> bool:
    """Whether a curve's name says that it holds rock codes, and not, say, the confidence in them.

    >>> names_lithology("Litho_1"), names_lithology("LITHOFACIES_CONFIDENCE")
    (True, False)
    """
    letters = without_accents(mnemonic).upper()
    named = re.search("LITH|LITOL|FA[CZ]IES|ROCK|ROCHA|GESTEE?I?N|GRONDSOORT|BERGART|ЛИТОЛ|ПОРОД|岩性|岩相", letters)
    return bool(named) and not re.search("CONF|STRAT|COLOU?R|SOURCE|SCHEME", letters)


def rock_title(label: str) -> str:
    """A core class in words, where its code is a known one; otherwise the label itself.

    >>> rock_title("65000"), rock_title("Unit 7")
    ('Shale', 'Unit 7')
    """
    return _TITLES.get(label, label)


@lru_cache(maxsize=1024)
def rock_kind(label: str) -> str:
    """The broad kind of rock, which decides how it is drawn; empty if the label does not tell.

    >>> rock_kind("Marly claystone"), rock_kind("os"), rock_kind("65030"), rock_kind("CALCARENITO")
    ('marly', 'sand', 'mixed', 'limestone')
    """
    words = rock_title(label).lower()
    return _foreign_kind(words) or next((kind for kind, pattern in _KINDS.items() if re.search(pattern, words)), "")


def _foreign_kind(label: str) -> str:
    for word in re.findall(r"[^\W\d_]+", without_accents(label[:200])):
        # A Chinese name ends with its noun.
        ending = word[0] >= "\u4e00"
        found = [
            (-match.end(), match.start(), kind)
            for kind, pattern in _FOREIGN_PATTERNS.items()
            for match in (pattern.finditer(word) if ending else filter(None, [pattern.match(word)]))
        ]
        if found:
            return min(found)[2]
    return ""
