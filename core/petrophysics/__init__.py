"""Log analysis on plain arrays: rock and fluid, volumes, saturation, permeability, net and pay."""
