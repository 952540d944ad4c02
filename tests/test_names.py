"""A stranger who searches for a class finds one."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_public_classes_share_a_name():
    sources = [file.read_text("utf-8") for top in ("editor", "engine") for file in (ROOT / top).rglob("*.py")]
    names = Counter(
        name for source in sources for name in re.findall(r"^class ([A-Z]\w*)", source, re.MULTILINE)
    )
    assert names["Project"] == 1
    assert [name for name, count in names.items() if count > 1] == []
