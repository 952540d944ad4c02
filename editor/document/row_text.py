"""A grid's rows as text, by NumPy. The engine's own way takes several times as long on a layer with gaps."""

import numpy as np

from engine.model.grid import CELL_BYTES, CHUNK

_EMPTY, _END_OF_A_WORD = np.frombuffer(b". \0 ", "<u2")
_PAIRS = 4  # of characters in a cell's number


def band_as_rows(band: tuple[bytes, ...], width: int, height: int) -> list[str]:
    """The first `height` rows of a band of chunks, as `Grid.to_rows` gives them."""
    chunks = np.frombuffer(b"".join(band), "<u4").reshape(-1, CHUNK, CHUNK)
    rows = chunks.swapaxes(0, 1).reshape(CHUNK, -1)[:height, :width]
    cells = rows.ravel()
    painted = np.flatnonzero(cells != 0)
    if len(painted) == len(cells):
        return [row.data.hex(" ", CELL_BYTES) for row in rows.astype(">u4")]
    # The text is built of pairs of characters. A number and its space are odd, so they get a filler.
    numbers = np.frombuffer(cells.take(painted).astype(">u4").data.hex().encode(), "<u2").reshape(-1, _PAIRS)
    pairs = np.full(len(cells) + _PAIRS * len(painted), _EMPTY)
    places = painted + _PAIRS * np.arange(len(painted))
    for pair in numbers.T:
        pairs[places] = pair
        places += 1
    pairs[places] = _END_OF_A_WORD
    text = pairs.tobytes().translate(None, b"\0").decode()
    texts, start = [], 0
    for count in np.diff(painted.searchsorted(np.arange(height + 1) * width)).tolist():
        end = start + len(". ") * (width - count) + len("00000000 ") * count
        texts.append(text[start : end - 1] if count else "")
        start = end
    return texts
