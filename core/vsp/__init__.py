"""Borehole seismic: interval velocity, anisotropy inversion and ray tracing."""
