"""Tells of pictures that cannot be shown. What needs them goes on without."""

from collections.abc import Iterable

from engine.state.transaction import Transaction


def report_missing_art(transaction: Transaction, place: str, picture_ids: Iterable[str]) -> None:
    """Adds a fault for each of those pictures that is gone, or whose file is."""
    project = transaction.project
    for key in dict.fromkeys(picture_ids):
        if (picture := project.pictures.get(key)) is None:
            transaction.report(place, "its picture no longer exists" if key else "no picture is chosen")
        elif picture.art_path not in project.assets:
            transaction.report(place, f"the file {picture.art_path} is missing")
