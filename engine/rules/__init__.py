"""How a game goes from one tick to the next. Importing `behaviours` and `moves` registers them."""

from engine.rules.board_game import moves
from engine.rules.entities import behaviours
