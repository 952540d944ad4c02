"""`python -m resources.scripts` rebuilds the font, the icon, the starter and the sample in place."""

from pathlib import Path

from resources.scripts.build import build

build(Path(__file__).resolve().parents[2])
