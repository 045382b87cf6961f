"""Components, discriminant analysis, profiles and thicknesses of the facies."""
