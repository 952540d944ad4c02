import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]

AWAY = """
import sys
from editor.cli.main import main
from editor.shipped_projects import ICON, sample_folders
from editor.formats.shipping.sources import engine_notice
from editor.ui.help.manual import pages

assert (pages()["tutorial"].file.parent / "images/editor.png").is_file()
assert "Permission is hereby granted" in engine_notice()
assert ICON.is_relative_to(sys.argv[1]) and ICON.is_file()
sys.exit(main(["new", "game"]) or main(["check", "game"]) or main(["check", str(sample_folders()[0])]))
"""


@pytest.mark.slow
def test_the_wheel_works_away_from_the_checkout_with_its_art_and_samples(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        names = archive.namelist()
    (info,) = (tmp_path / "site").glob("*.dist-info")
    assert "License-Expression: MIT AND CC0-1.0" in (info / "METADATA").read_text("utf-8")
    assert sorted(file.name for file in (info / "licenses").iterdir()) == ["LICENSE", "LICENSE-CC0"]
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {"editor", "engine"}
    assert {"engine/model/pixel_font.json", "editor/ui/widgets/tick.svg"} <= set(names)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", AWAY, tmp_path / "site"], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "game/project.json").is_file()
