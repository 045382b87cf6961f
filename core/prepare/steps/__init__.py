"""The study's preparation steps: their keys, and what each does to a well's curves."""
