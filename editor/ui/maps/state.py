"""What is selected in the list of maps, and the folders that hold no map yet."""

from editor.document.edits import folders
from editor.session.notices import Change
from editor.session.session import FeatureState, Session


class MapFolders(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.empty: set[str] = set()  # they last until the project closes
        self.folder = ""  # the one that is selected, or that holds the selected map
        self.on_folder = False
        self.selected_maps: list[str] = []
        session.notices.subscribe(self.empty.clear, Change.DOCUMENT)

    def all(self) -> list[str]:
        """With those that only hold other folders, by name."""
        found = {game_map.folder for game_map in self.session.project.maps.values()} | self.empty
        for folder in tuple(found):
            while folder := folders.parent_of(folder):
                found.add(folder)
        return sorted(filter(None, found), key=str.casefold)

    def add(self, folder: str) -> None:
        self.empty.add(folder)
        self.folder, self.on_folder = folder, True
        self.changed()

    def move(self, old: str, new: str, label: str, gesture: object = None) -> None:
        """With all that is in it."""
        moved = {folders.after_move(folder, old, new) for folder in self.empty}
        self.empty.clear()
        self.empty.update(moved)
        self.session.document.commit(label, folders.move_folder(self.session.project, old, new), gesture)
        self.changed()

    def file_maps(self, map_ids: list[str], folder: str, gesture: object = None) -> None:
        """Puts them into the folder, or with "" at the top level."""
        project = folders.file_maps(self.session.project, map_ids, folder)
        self.session.document.commit(f"Move to {folder or 'the top level'}", project, gesture)
