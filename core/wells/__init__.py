"""Wells, their curves and intervals, units and curve families."""
