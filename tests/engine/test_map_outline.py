import io
import json
import zipfile

import pytest

from engine import FileError, load
from engine.storage import bundle, map_outline
from engine.storage.map_outline import refuse_large_map


def map_text(layers, **more):
    cells = {"rows": ["1 . ."] * 9}
    tiles = [{"name": 'say "rows": [', "cells": cells}] * layers
    return json.dumps({"tiles": tiles, "overrides": cells, "height": 9, "width": 3.0, "format": 1} | more)


@pytest.mark.parametrize("block", [1, 7, 65, 1000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_layers_are_counted_wherever_a_block_ends(monkeypatch, block, encoding):
    monkeypatch.setattr(map_outline, "READ_AT_ONCE", block)
    refuse_large_map(io.BytesIO(map_text(64).encode(encoding)), "m")
    with pytest.raises(FileError, match="65 layers"):
        refuse_large_map(io.BytesIO(map_text(65).encode(encoding)), "m")


def test_a_long_map_in_a_bundle_is_refused_before_it_is_parsed(monkeypatch, tmp_path):
    monkeypatch.setattr(bundle, "QUICK_TO_PARSE", 0)
    with zipfile.ZipFile(tmp_path / "a.twgame", "w") as archive:
        archive.writestr("project.json", '{"format": 1, "name": "A"}')
        archive.writestr("maps/a.json", map_text(65).replace('"1 . ."', "no JSON"))
    with pytest.raises(FileError, match=r"maps/a\.json.*65 layers"):
        load(tmp_path / "a.twgame")
