"""The engine: files in, facies out. It imports neither dash nor plotly."""
