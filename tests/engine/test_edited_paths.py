import pytest
from hypothesis import given, settings

from engine.storage.layout import changes_between, edited_paths, parts_of
from tests.strategies import edits, field, projects


@pytest.mark.slow
@settings(max_examples=15)
@given(projects(), edits)
def test_the_edited_paths_are_those_at_which_the_parts_differ(project, edit):
    with_art = project.evolve(assets=project.assets.set("assets/new.png", b"new"))
    for one, other in (
        (project, edit(project)),
        (field(), project),
        (project, with_art.with_settings(name="B")),
    ):
        for before, after in (one, other), (other, one):
            expected = changes_between(parts_of(before), parts_of(after))
            assert sorted(edited_paths(before, after)) == sorted(expected)
