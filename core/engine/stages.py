"""Work that declares what it reads of the study. It is given nothing else, and its key follows from that."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from core.base.cache import Cache, digest, full_name, result_type
from core.engine.keys import Keys
from core.engine.reads import Reads
from core.models.registry import ALGORITHMS
from core.study.schema import Study


class _Keeper(Protocol):
    cache: Cache
    keys: Keys
    given: dict[str, Any]


E = TypeVar("E", bound=_Keeper)
P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Work:
    """A function of an engine, a study and plain values. For `one_well`, the first of those is the well's name.

    `if_trained` is those of its `reads` that it is given only when the study's algorithm learns from labels.
    """

    function: Callable[..., Any]
    reads: Reads
    one_well: bool = False
    if_trained: Reads | None = None

    @functools.cached_property
    def _untrained(self) -> Reads:
        return self.reads - self.if_trained if self.if_trained else self.reads

    @property
    def name(self) -> str:
        return full_name(self.function)

    def bound(self, engine: _Keeper, study: Study, /, *args: Any, **named: Any) -> tuple[str, Callable[[], Any]]:
        """The key of one call, and the call."""
        trained = self.if_trained and ALGORITHMS[study.model.algorithm].needs_labels
        asked = study, self.reads if trained else self._untrained, args[0] if self.one_well else None

        def call() -> Any:
            return self.function(engine, engine.keys.part(*asked), *args, **named)

        return digest(engine.keys.key(*asked), args, named), call


STAGES: dict[str, Work] = {}
JOBS: dict[str, Work] = {}


def stage(
    declared: Reads, *, one_well: bool = False, if_trained: Reads | None = None, quick: bool = False
) -> Callable[[Callable[Concatenate[E, Study, P], T]], Callable[Concatenate[E, Study, P], T]]:
    """Cache a function of an engine and a study. Its result must be of a type that the cache can store.

    A `quick` one has a value for each sample and is soon worked out again, so it is kept in memory while that lasts.
    """

    def decorate(function: Callable[Concatenate[E, Study, P], T]) -> Callable[Concatenate[E, Study, P], T]:
        work = STAGES[full_name(function)] = Work(function, declared, one_well, if_trained)

        @functools.wraps(function)
        def run(engine: E, study: Study, /, *args: P.args, **named: P.kwargs) -> T:
            if work.name in engine.given:
                return engine.given[work.name]
            key, compute = work.bound(engine, study, *args, **named)
            return engine.cache.get(work.name, key, result_type(function), compute, quick=quick)

        return run

    return decorate


def is_ready(function: Callable[..., Any], engine: _Keeper, study: Study, *args: Any) -> bool:
    """Whether a stage's result is in memory, so that it would answer at once."""
    work = STAGES[full_name(function)]
    return engine.cache.holds(work.name, work.bound(engine, study, *args)[0])


def job(declared: Reads) -> Callable[[Callable[..., Iterable[Any]]], Work]:
    """Make a generator, of an engine and a study, into long work that a page can follow while it runs."""

    def decorate(function: Callable[..., Iterable[Any]]) -> Work:
        JOBS[full_name(function)] = Work(function, declared)
        return JOBS[full_name(function)]

    return decorate
