"""From prepared curves to the matrix that is clustered."""
