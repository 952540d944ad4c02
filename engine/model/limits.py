"""Sizes past which content is refused by name."""

MAX_MAP_SIDE = 4096
MAX_LAYERS = 64
MAX_OTHER_LAYERS = 1024  # of each of a map's object layers, image layers and groups
MAX_MAP_CELLS = 128_000_000
MAX_IMAGE_SIDE = 16384
MAX_SCRIPT_DEPTH = 64
MAX_POSITION = 1 << 16  # how far off a map something may lie
MAX_CELL_SIDE = 1024
MAX_NUMBER = 999_999_999  # of a variable, gold or a price
MAX_TEXT = 2000  # the letters in a variable
MAX_POINTS = 999_999  # HP or MP
MAX_STATISTIC = 99_999
MAX_LEVEL = 99
MAX_OF_AN_ITEM = 99
MAX_FOES = 8
MAX_SEATS = 4
MAX_REGION = 255
MAX_EVENT_CELLS = 4096  # that one event covers; enough for a whole side of any map
MAX_FILE_BYTES = 2 << 30  # the cells of the largest map take 1.3 GB

SOLID = 255
MAX_TRAVEL_POWER = SOLID - 1


def check_map_size(width: int, height: int, layers: int = 1) -> None:
    """Raise ValueError for a map that is too large. Call it before allocating the cells."""
    if not (1 <= width <= MAX_MAP_SIDE and 1 <= height <= MAX_MAP_SIDE):
        raise ValueError(f"the map is {width}×{height} cells; each side must be 1 to {MAX_MAP_SIDE} cells")
    if layers > MAX_LAYERS:
        raise ValueError(f"the map has {layers} layers; the limit is {MAX_LAYERS}")
    if width * height * layers > MAX_MAP_CELLS:
        cells = width * height * layers
        raise ValueError(f"the map's layers hold {cells:,} cells; the limit is {MAX_MAP_CELLS:,}")
