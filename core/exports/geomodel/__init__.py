"""Well heads, paths, tops and logs, in the layouts that Petrel, RMS and ResInsight import."""
