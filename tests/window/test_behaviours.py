"""Picking a plug-in's behaviours in an entity's form."""

import pytest
from PyQt6.QtCore import QPoint

from engine import load
from engine.storage.plugins import installed
from tests.engine.test_public_api import install, python
from tests.worlds import npc


def behaviours_field(designer, *names):
    designer.session.put("Add", designer.map.evolve(actors=(npc((1, 1), behaviours=names),)))
    designer.press("F8")
    designer.on_map((1, 1))
    return designer.field("pages", "behaviours")


def behaviours_in(project):
    return project.maps["here"].actors[0].pages[0].behaviours


def test_without_plugins_the_form_is_spared_them(designer):
    assert not behaviours_field(designer).isVisible()


def test_one_whose_plugin_is_missing_can_be_taken_off(designer):
    (box,) = behaviours_field(designer, "ice.slides_far").boxes.values()
    assert (box.text(), box.isChecked()) == ("Slides far (ice, not installed)", True)
    designer.click(box, QPoint(8, box.height() // 2))
    assert behaviours_in(designer.project) == ()


def trial_of_an_installed_one(designer, tmp_path):
    installed()  # as the `tilewright` command does
    (box,) = behaviours_field(designer).boxes.values()
    assert (box.text(), box.isChecked(), box.isVisible()) == ("Rusty (weather)", False, True)
    designer.click(box, QPoint(8, box.height() // 2))
    designer.press("Ctrl+Z")
    assert (behaviours_in(designer.project), box.isChecked()) == ((), False)
    designer.press("Ctrl+Y", "Ctrl+S")
    assert behaviours_in(load(tmp_path / "game")) == ("weather.rusty",)


@pytest.mark.slow
def test_an_installed_one_is_ticked_undone_and_saved(tmp_path):
    """In a process of its own, since what is registered stays so."""
    options = "-o", "python_functions=trial_", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'work'}"
    done = python("-m", "pytest", *options, __file__, site=install(tmp_path / "site"))
    assert "1 passed" in done.stdout, done.stdout + done.stderr
