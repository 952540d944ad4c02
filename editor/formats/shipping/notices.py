"""What an export must say of the engine in it."""

from editor.document.shipped import README


def engine_notice() -> str:
    """The MIT licence asks that its text goes with every copy of the code."""
    licence = README.with_name("LICENSE").read_text("utf-8")
    return f"""\
This game was made with Tilewright. The game itself belongs to its makers, who choose its terms.
Art, fonts and sounds that come with Tilewright are in the public domain, under CC0 1.0.
Tilewright's engine is under this licence:

{licence}
"""
