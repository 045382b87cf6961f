"""Wells in their places: depth references, tops, the map and the section."""
