"""Event commands, one class each. Importing a module registers what it declares."""

from engine.commands import conditions, dialogue, flow, party, switches

__all__ = ["conditions", "dialogue", "flow", "party", "switches"]
