"""Quality checks, core matches and suggestions for preparing wells."""
