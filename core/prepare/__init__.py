"""From loaded curves to the matrix that is clustered."""
