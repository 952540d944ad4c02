"""Numbers of things, in words."""

from engine.model.wording import counted as counted
