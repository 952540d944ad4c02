"""A mode of play in turns, with dice. Importing it registers its commands, move rules and mode.

Only what it stores lies elsewhere: `engine.model.board_game` and `engine.state.board_game`.
"""

from engine.board_game import commands, mode, moves
