"""The viewer: a study as one HTML file that needs no server. `assets/viewer` holds its scripts."""
