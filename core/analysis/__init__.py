"""Statistics of features and facies."""
