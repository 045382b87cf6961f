"""The pages. Each tab is a module with `layout(scene)` and `register(app, lab)`."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType


@dataclass(frozen=True)
class Page:
    """A page in the top bar. Its package's `TABS` gives its tabs' titles by module name, in order."""

    key: str
    title: str
    needs: str = ""
    """A key of a well. The page is on offer only if some well has it."""

    @property
    def tabs(self) -> dict[str, str]:
        return import_module(f"{__name__}.{self.key}").TABS

    def module(self, tab: str) -> ModuleType:
        return import_module(f"{__name__}.{self.key}.{tab}")


PAGES = (
    Page("data", "Data"),
    Page("interpret", "Interpret"),
    Page("compare", "Compare"),
    Page("statistics", "Statistics"),
    Page("reservoir", "Reservoir"),
    Page("field", "Field"),
    Page("vsp", "VSP", needs="vsp"),
)
