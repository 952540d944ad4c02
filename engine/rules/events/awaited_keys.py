"""Which key a script is waiting for, so that whatever plays by itself can press it."""

from engine.commands.flow import WaitUntil
from engine.commands.formulas import FormulaHolds
from engine.model.formulas.parsing import parse, sources_of
from engine.model.formulas.vocabulary import Source
from engine.model.frozen import within
from engine.state.formula_words import ARROWS
from engine.state.game import Input, Seat


def awaited_keys(seat: Seat) -> Input | None:
    """One that the script which holds the player asks about, in a Wait until or in the loop it is in."""
    if seat.occupied or not seat.threads:
        return None
    frames = seat.threads[0].frames
    ahead = frames[-1].block[frames[-1].index : frames[-1].index + 1]
    if not (ahead and isinstance(ahead[0], WaitUntil)):
        ahead = next((frame.block for frame in reversed(frames) if frame.kind == "loop"), ())
    for part in within(ahead):
        if isinstance(part, FormulaHolds) and Source.KEYS in sources_of(part.formula):
            asking = [node for node in parse(part.formula).walk() if node.key in ("held", "pressed")]
            return _pressing(str(asking[-1].parts[0].value))
    return None


def _pressing(key: str) -> Input:
    if key in ARROWS:
        return Input(direction=ARROWS[key])
    return Input(
        action=key in ("action", "any"), cancel=key == "cancel", held=("run",) if key == "run" else ()
    )
