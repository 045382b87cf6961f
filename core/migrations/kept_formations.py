"""Format 1's "Keep formations" steps, as part of the zone."""

from typing import Any

Tables = dict[str, Any]


def steps_as_limits(prepare: Tables, *zones: Tables) -> None:
    """Move those steps out of a `[prepare]` table, into the `limits` of each `[zone]` table. They cut a well alike."""
    steps = prepare.get("steps", ())
    kept = [step for step in steps if step.get("kind") == "formations"]
    if kept:
        prepare["steps"] = [step for step in steps if step not in kept]
        for zone in zones:
            zone["limits"] = [{key: value for key, value in step.items() if key != "kind"} for step in kept]
