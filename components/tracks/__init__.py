"""Depth tracks: what they show, and the figure that draws them."""
