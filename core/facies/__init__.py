"""From clusters to facies: numbers, colours, names and beds."""
