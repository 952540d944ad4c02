"""The journal of unsaved edits, and backups."""

from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.analysis.disputes import disputes
from editor.recovery import backups as backups_module
from editor.recovery.backups import Backups
from editor.recovery.journal import JournalWriter, read_journal
from engine import FileError
from engine.storage.folder import save_folder
from tests.editor.test_merging import BASE, EDITS, with_edit
from tests.team import painted
from tests.worlds import as_text, drawn_map

HOUR = 3600 * 10**9


def versions_of(edits):
    more = (
        lambda p: p.put(drawn_map("." * 40, "#" * 40)),
        lambda p: p.evolve(items=p.items.without("key"), assets=p.assets.set("assets/new.png", b"new")),
        lambda p: painted(p, "~", (35, 1)),
    )
    return list(
        accumulate((*more, *edits), lambda p, e: e(p) if callable(e) else with_edit(p, e), initial=BASE)
    )[1:]


@pytest.mark.slow
@settings(max_examples=25)
@given(EDITS, st.booleans(), st.floats(0, 1))
def test_a_journal_cut_anywhere_gives_back_all_before_the_cut(tmp_path_factory, edits, has_folder, share):
    folder = tmp_path_factory.mktemp("journal")
    writer, ends, versions = JournalWriter(folder / "x.journal"), [], versions_of(edits)
    for project in versions:
        writer.write(folder if has_folder else None, BASE, project)
        ends.append(writer.file.stat().st_size)
    content = writer.file.read_bytes()
    for cut in (ends[-1], ends[0] + round(share * (ends[-1] - ends[0]))):
        writer.file.write_bytes(content[:cut])
        unsaved = read_journal(writer.file)
        assert (
            unsaved.applied_to(BASE if has_folder else None) == versions[sum(end <= cut for end in ends) - 1]
        )
        assert unsaved.torn == (cut not in ends)


def test_a_journal_cut_at_any_byte_is_torn(tmp_path):
    writer = JournalWriter(tmp_path / "x.journal")
    writer.write(tmp_path, BASE, first := BASE.with_settings(name="Other"))
    start = writer.file.stat().st_size
    writer.write(tmp_path, BASE, first.evolve(assets=first.assets.set("assets/new.png", b"new")))
    content = writer.file.read_bytes()
    for cut in range(start + 1, len(content)):
        writer.file.write_bytes(content[:cut])
        unsaved = read_journal(writer.file)
        assert (unsaved.torn, list(unsaved.edited)) == (True, ["project.json"])


def test_a_journal_that_begins_anew_is_as_a_new_writers(tmp_path):
    writer, fresh = JournalWriter(tmp_path / "x.journal"), tmp_path / "fresh.journal"
    other = painted(BASE, "~", (2, 1))
    for saved, cell in (
        (BASE, (0, 1)),
        (BASE, (1, 1)),
        (other, (0, 1)),
        (BASE.with_settings(name="B"), (1, 1)),
    ):
        for each in (writer, JournalWriter(fresh)):
            each.write(tmp_path, saved, painted(saved, "#", cell))
        assert writer.file.read_bytes() == fresh.read_bytes()
        writer.clear()


def test_a_stroke_on_a_large_map_adds_only_a_little(tmp_path):
    large = BASE.put(drawn_map(*["." * 256] * 256))
    writer, first = JournalWriter(tmp_path / "x.journal"), painted(large, "#", (0, 0))
    writer.write(tmp_path, large, first)
    before = writer.file.stat().st_size
    writer.write(tmp_path, large, painted(first, "#", (200, 200)))
    assert writer.file.stat().st_size - before < 400


def test_edits_are_merged_into_a_folder_that_has_changed_since(tmp_path):
    writer = JournalWriter(tmp_path / "x.journal")
    writer.write(tmp_path, BASE, edited := painted(BASE, "#", (0, 1), (1, 1)))
    unsaved = read_journal(writer.file)
    project = unsaved.applied_to(painted(BASE, "~", (1, 1), (2, 1)))
    assert (as_text(project.maps["here"])[1], len(disputes(project))) == ("##~.", 1)
    assert unsaved.applied_to(edited) is edited


def test_a_journal_that_failed_or_was_deleted_begins_anew(tmp_path):
    writer = JournalWriter(tmp_path / "x.journal")
    writer.write(tmp_path, BASE, first := painted(BASE, "#", (0, 1)))
    writer.file.unlink()
    with pytest.raises(FileError, match="no such file"):
        writer.write(tmp_path, BASE, second := painted(first, "#", (1, 1)))
    writer.write(tmp_path, BASE, second)
    assert read_journal(writer.file).applied_to(BASE) == second


@pytest.fixture
def kept(tmp_path):
    def save(number, hour):
        save_folder(project := BASE.with_settings(name=f"Version {number}"), tmp_path / "game")
        backups.make(hour * HOUR + number)
        return project

    backups = Backups(tmp_path / "store", tmp_path / "game")
    return backups, save


@pytest.mark.slow
def test_backups_are_bounded_reach_back_days_and_give_the_project_as_it_was(kept, tmp_path):
    backups, save = kept
    projects = {number: save(number, 1 + number * 6) for number in range(70)}
    backups.make(9999 * HOUR)
    listed = backups.listed()
    assert 10 < len(listed) <= 30 and listed[0].made - listed[-1].made >= 8 * 24 * HOUR
    assert all(backups.load(each, {}) == projects[each.made % HOUR] for each in listed)
    stored = {file.name for file in tmp_path.glob("store/*/files/*")}
    assert stored == {digest for each in listed for digest in each.files.values()}


def test_backups_keep_within_their_room_and_name_a_damaged_copy(kept, tmp_path, monkeypatch):
    monkeypatch.setattr(backups_module, "MOST_BYTES", 1)
    backups, save = kept
    for number in range(5):
        save(number, 1)
    newest, _ = backups.listed()
    next(tmp_path.glob(f"store/*/files/{newest.files['maps/here.json']}")).write_bytes(b"torn")
    damaged = {}
    assert (backups.load(newest, damaged).settings.name, list(damaged)) == ("Version 4", ["maps/here.json"])
