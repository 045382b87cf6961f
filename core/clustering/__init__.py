"""The clustering algorithms and the scan over k."""
