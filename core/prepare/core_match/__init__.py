"""Moving core and plugs to log depth."""
