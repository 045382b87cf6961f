"""VSP results and synthetic seismograms."""
