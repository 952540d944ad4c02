"""The extensions that every proof has."""

from collections.abc import Callable

from editor.analysis.prover.actions import Extension
from editor.analysis.prover.model import Model

EXTENSIONS: tuple[Callable[[Model], Extension], ...] = ()
