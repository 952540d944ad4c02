"""How a game goes from one tick to the next. Importing `behaviours` registers them."""

from engine.rules.entities import behaviours
