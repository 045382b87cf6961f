"""What the class labels of a core description mean."""

import re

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
    "basement": r"basement|granite|gneiss",
}


def names_lithology(mnemonic: str) -> bool:
    """Whether a curve's name says that it holds rock codes, and not, say, the confidence in them.

    >>> names_lithology("Litho_1"), names_lithology("LITHOFACIES_CONFIDENCE")
    (True, False)
    """
    return bool(re.search("LITH|FACIES", mnemonic.upper())) and "CONF" not in mnemonic.upper()


def rock_title(label: str) -> str:
    """A core class in words, where its code is a known one; otherwise the label itself.

    >>> rock_title("65000"), rock_title("Unit 7")
    ('Shale', 'Unit 7')
    """
    return _TITLES.get(label, label)


def rock_kind(label: str) -> str:
    """The broad kind of rock, which decides how it is drawn; empty if the label does not tell.

    >>> rock_kind("Marly claystone"), rock_kind("os"), rock_kind("65030")
    ('marly', 'sand', 'mixed')
    """
    words = rock_title(label).lower()
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, words)), "")
