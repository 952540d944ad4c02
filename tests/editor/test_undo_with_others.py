"""Undo takes back only one's own edits, whatever others have saved meanwhile."""

import random

import pytest

from editor.document.document import ChangedMeanwhileError, Document
from editor.document.edits.reframing import MapFrame, reframe
from editor.merging.reloading import merge_disk_changes
from engine import OrderedPair, load
from engine.model.actors import Sprite
from engine.storage.folder import save_folder
from tests.team import painted
from tests.worlds import as_text, drawn_map, world


@pytest.fixture
def two(tmp_path):
    save_folder(world("@.....", "......"), tmp_path)
    return Document.open(tmp_path), Document.open(tmp_path)


def paint(document, symbol, *cells):
    document.commit("Paint", painted(document.project, symbol, *cells))


def pull(document):
    if changes := document.read_disk_changes():
        merge_disk_changes(document, changes)


def share(document):
    pull(document)
    document.save()


def rows(document):
    return as_text(document.project.maps["here"])


def test_undo_and_save_after_a_pull_keep_the_teammates_map(two, tmp_path):
    mine, theirs = two
    paint(mine, "#", (0, 0))
    theirs.commit("Add", painted(theirs.project, "~", (1, 0)).put(drawn_map("..", name="cave")))
    theirs.save()
    pull(mine)
    mine.undo()
    assert (rows(mine)[0], mine.modified, mine.history.done) == (".~....", False, [])
    mine.save()
    assert load(tmp_path) == theirs.project
    mine.redo()
    assert (rows(mine)[0], "cave" in mine.project.maps) == ("#~....", True)


def test_what_others_have_built_on_stays_when_it_is_undone(two):
    mine, theirs = two
    mine.commit("Add", mine.project.put(drawn_map("..", name="cave")))
    paint(mine, "#", (0, 0), (1, 0))
    mine.save()
    pull(theirs)
    theirs.commit("Paint", painted(painted(theirs.project, "~", (1, 0)), "L", (0, 0), map_id="cave"))
    theirs.save()
    pull(mine)
    mine.go_to(0)
    assert (rows(mine)[0], as_text(mine.project.maps["cave"]), mine.project.conflicts) == (
        ".~....",
        ["L."],
        {},
    )


def test_a_stroke_is_undone_where_it_lies_after_the_teammate_grew_the_map(two):
    mine, theirs = two
    paint(mine, "#", (0, 0))
    paint(mine, "#", (1, 0))
    share(mine)
    pull(theirs)
    grown = reframe(
        theirs.project, theirs.project.maps["here"], MapFrame(OrderedPair(8, 2), OrderedPair(2, 0))
    )
    theirs.commit("Resize", grown)
    theirs.save()
    pull(mine)
    mine.undo()
    assert (rows(mine)[0], mine.project.settings.start.position) == ("  #.....", (2, 0))


def test_new_art_of_one_name_on_both_sides_is_kept_twice(two, tmp_path):
    for document, name in zip(two, ("mine", "theirs"), strict=True):
        project = document.project.evolve(assets=document.project.assets.set("assets/new.png", name.encode()))
        document.commit("Add", project.put(Sprite(id=name, name=name, art_path="assets/new.png")))
    two[1].save()
    share(two[0])
    saved = load(tmp_path)
    assert [saved.assets[saved.sprites[name].art_path] for name in ("mine", "theirs")] == [b"mine", b"theirs"]


@pytest.mark.parametrize("seed", range(12))
def test_each_designers_row_follows_their_own_undo_alone(two, seed):
    """The oracle is a plain list of each one's own versions of their row."""
    chance, own, at, shared = random.Random(seed), [["......"], ["......"]], [0, 0], ["......", "......"]
    seen = shared.copy()  # what each has of the other's row
    for _ in range(60):
        who = chance.randrange(2)
        document, act = two[who], chance.choice(["paint", "paint", "undo", "undo", "redo", "share", "pull"])
        if act == "paint":
            x, row = chance.randrange(6), own[who][at[who]]
            symbol = chance.choice([each for each in "#~L" if each != row[x]])
            paint(document, symbol, (x, who))
            own[who][at[who] + 1 :] = [row[:x] + symbol + row[x + 1 :]]
            at[who] += 1
        elif act in ("undo", "redo"):
            getattr(document, act)()
            at[who] = min(max(0, at[who] + (1 if act == "redo" else -1)), len(own[who]) - 1)
        else:
            (share if act == "share" else pull)(document)
            seen[who] = shared[1 - who]
            shared[who] = own[who][at[who]] if act == "share" else shared[who]
        assert (rows(document)[who], rows(document)[1 - who]) == (own[who][at[who]], seen[who])
        assert not document.project.conflicts


def test_a_save_does_not_bring_back_a_map_that_was_deleted_a_moment_before(two, tmp_path):
    mine, theirs = two
    start = theirs.project
    theirs.commit("Add", start.put(drawn_map("..", name="cave")))
    theirs.save()
    pull(mine)
    theirs.commit("Delete", start)
    theirs.save()
    paint(mine, "#", (0, 0))
    with pytest.raises(ChangedMeanwhileError):
        mine.save()
    share(mine)
    assert (rows(mine)[0], list(load(tmp_path).maps)) == ("#.....", ["here"])
