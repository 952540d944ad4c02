"""What the title and the party menu offer, in the designer's order."""

from typing import Literal

# Each is a key of `engine.rules.menus.built_in_entries.BUILT_IN`. They are listed in their usual order.
OnTitle = Literal["new_game", "load", "language", "options", "quit"]
InPartyMenu = Literal[
    "items",
    "abilities",
    "equipment",
    "status",
    "formation",
    "quests",
    "save",
    "language",
    "options",
    "to_title",
]
