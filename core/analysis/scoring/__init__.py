"""How well facies agree with core, with other algorithms and in other wells."""
