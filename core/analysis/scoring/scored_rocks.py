"""What facies are scored against: the core's classes as the scheme groups them, and which each facies names."""

from collections import Counter
from collections.abc import Iterable

from core.facies.legend import Facies
from core.facies.scheme import Scheme
from core.wells.lithology import rock_kind, rock_title


def scored_as(core_classes: Iterable[str], scheme: Scheme) -> dict[str, str]:
    """What each core class is scored as: the name of the scheme's facies that stands for it, or else itself."""
    codes = {label: scheme.facies_of(label) for label in sorted(set(core_classes))}
    uses = Counter([*(each.name for each in scheme.facies), *(label for label, code in codes.items() if code is None)])
    titles = {
        each.code: each.name if each.name and uses[each.name] == 1 else f"F{each.code} {each.name}".strip()
        for each in scheme.facies
    }
    return {label: label if code is None else titles[code] for label, code in codes.items()}


def rock_named(facies: Facies, scored: dict[str, str], scheme: Scheme) -> str | None:
    """Which of the values of `scored` the legend says that this facies is, if any.

    The core classes given to it in the scheme come first, then its name, and then what the core made of it.
    """
    if facies.in_scheme and (own := [label for label in scored if scheme.facies_of(label) == facies.code]):
        return scored[own[0]]
    if facies.lithology in scored and facies.name.removesuffix("?") == rock_title(facies.lithology):
        return scored[facies.lithology]
    for label, title in scored.items():
        if facies.name.strip().casefold() in (label.casefold(), rock_title(label).casefold()):
            return title
    kind = rock_kind(facies.name) if facies.in_scheme or facies.lithology else ""
    if not kind or (facies.lithology and rock_kind(facies.lithology) in ("", kind)):
        return scored.get(facies.lithology)
    alike = {title for label, title in scored.items() if rock_kind(label) == kind}
    return alike.pop() if len(alike) == 1 else None
