"""Libraries that are slow to import. Each is imported when it is first used, so that no start waits for them all."""

import threading
from importlib import import_module
from typing import Any, TypeAlias

# Their modules import one another in circles, and two threads that enter a circle at once can find one half made.
_importing = threading.RLock()


class _OnFirstUse:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        with _importing:
            found = vars(self)[name] = getattr(import_module(self._module), name)
        return found


csgraph = _OnFirstUse("scipy.sparse.csgraph")
elementwise = _OnFirstUse("scipy.optimize.elementwise")
hierarchy = _OnFirstUse("scipy.cluster.hierarchy")
linalg = _OnFirstUse("scipy.linalg")
ndimage = _OnFirstUse("scipy.ndimage")
optimize = _OnFirstUse("scipy.optimize")
pyproj = _OnFirstUse("pyproj")
signal = _OnFirstUse("scipy.signal")
sparse = _OnFirstUse("scipy.sparse")
spatial = _OnFirstUse("scipy.spatial")
special = _OnFirstUse("scipy.special")
splines = _OnFirstUse("scipy.interpolate")
matplotlib_path = _OnFirstUse("matplotlib.path")
sklearn_cluster = _OnFirstUse("sklearn.cluster")
sklearn_discriminant = _OnFirstUse("sklearn.discriminant_analysis")
sklearn_network = _OnFirstUse("sklearn.neural_network")
sklearn_tree = _OnFirstUse("sklearn.tree")

Sparse: TypeAlias = Any
"""One of SciPy's sparse arrays, in an annotation."""
