"""A study's volumes, plugs, permeability, net and pay."""
