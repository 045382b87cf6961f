"""FaciesLab beside its peers. Every benchmark runs with BLAS on one thread, as the commands do."""

from core.base.processes import limit_blas_threads

limit_blas_threads()
