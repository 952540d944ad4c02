"""The extensions that every proof has."""

from collections.abc import Callable

from editor.analysis.prover.actions import Extension
from editor.analysis.prover.battles.extension import Battles
from editor.analysis.prover.model import Model
from editor.analysis.prover.party_menu import MenuActions
from editor.analysis.prover.shops import Shops
from editor.analysis.prover.timing.extension import Timing

EXTENSIONS: tuple[Callable[[Model], Extension], ...] = (Timing, Battles, Shops, MenuActions)
