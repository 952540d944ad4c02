import collections
import dataclasses
import sys
from typing import NamedTuple

import pytest

from editor.cli.generated_code import generated_code_kept


def use_classes(file, default=2):
    with generated_code_kept(file):

        @dataclasses.dataclass(frozen=True, slots=True)
        class Spot:
            x: int
            y: int = default

        class Pair(NamedTuple):
            one: int
            other: int = default

    assert "exec" not in vars(dataclasses) and "eval" not in vars(collections)
    assert Spot(1) == Spot(1, default) != Spot(2) and hash(Spot(1)) == hash((1, default))
    assert repr(Spot(1)).endswith(f"Spot(x=1, y={default})") and Pair(one=1) == (1, default)
    with pytest.raises(dataclasses.FrozenInstanceError):
        Spot(1).x = 2


def test_classes_behave_alike_with_no_file_a_kept_one_and_a_torn_one(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    use_classes(file := tmp_path / "kept.pyc")
    written, whole = file.stat().st_ino, file.read_bytes()
    use_classes(file, default=5)
    assert file.stat().st_ino == written  # nothing had to be compiled
    for cut in (0, 3, 9, len(whole) - 1):
        file.write_bytes(whole[:cut])
        use_classes(file)
        assert file.stat().st_size > cut
    assert list(tmp_path.iterdir()) == [file]


def test_nothing_is_written_where_bytecode_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    use_classes(tmp_path / "no such folder/kept.pyc")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    use_classes(tmp_path / "kept.pyc")
    assert not list(tmp_path.iterdir())
