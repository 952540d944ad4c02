import pytest

from editor.shipped_projects import README
from tests.window.manual.references import PAGES


@pytest.mark.parametrize("name", PAGES)
def test_a_reference_is_up_to_date(name, writing):
    file = README.parent / "docs" / name
    if writing:
        file.write_bytes(PAGES[name]().encode())
    assert file.read_text("utf-8") == PAGES[name](), "run: python3 dev.py manual"
