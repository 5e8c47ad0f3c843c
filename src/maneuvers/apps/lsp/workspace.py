"""Which files are checked together with one that an editor has open."""

from pathlib import Path

from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import Workspace

from maneuvers import Assistant
from maneuvers.apps.shared.folder import Folder, is_built_in, kind_of


class Neighbours:
    """Those of its workspace folder, or if it is in none, those beside it. Open texts count in place of the disk's."""

    def __init__(self) -> None:
        self._on_disk: dict[Path, dict[str, str]] = {}
        self._last: tuple[dict[str, str], Assistant] | None = None

    def forget(self) -> None:
        """A big folder is slow to go through, so that is done only when something may have changed there."""
        self._on_disk.clear()

    def texts(self, workspace: Workspace, uri: str) -> dict[str, str]:
        """By name. It is empty for a file that is none of ours."""
        own, name = workspace.get_text_document(uri).source, name_of(uri)
        path = Path(name)
        if kind_of(own) is None or is_built_in(path):
            return {}
        if name == uri:
            return {name: own}
        roots = [Path(name_of(each.uri)) for each in workspace.folders.values()]
        roots += [Path(workspace.root_path)] if workspace.root_path else []
        root = max(
            (each for each in roots if path.is_relative_to(each)), key=lambda each: len(each.parts), default=None
        )
        texts = dict(self._files_in(root or path.parent, deep=root is not None))
        for document in workspace.text_documents.values():
            other = Path(name_of(document.uri))
            is_near = other.is_relative_to(root) if root else other.parent == path.parent
            if is_near and kind_of(document.source) and not is_built_in(other):
                texts[str(other)] = document.source
        return {each: texts[each] for each in sorted(texts, key=lambda each: (each.casefold(), each))}

    def _files_in(self, root: Path, *, deep: bool) -> dict[str, str]:
        if root not in self._on_disk:
            files = Folder(root).files("rules", "scene", deep=deep)
            self._on_disk[root] = {
                str(root / name): file.text
                for name, file in files.items()
                if file.text.strip() and not is_built_in(root / name)
            }
        return self._on_disk[root]

    def text_of(self, workspace: Workspace, uri: str) -> str:
        """As the editor has it, or else as it would show the file."""
        name = name_of(uri)
        if is_open := [each.source for each in workspace.text_documents.values() if name_of(each.uri) == name]:
            return str(is_open[0])
        file = Folder(Path(name).parent).read(Path(name).name)
        return file.text if file else ""

    def assistant(self, workspace: Workspace, uri: str) -> Assistant | None:
        if not (texts := self.texts(workspace, uri)):
            return None
        if (last := self._last) is None or last[0] != texts:
            last = self._last = texts, Assistant(texts)
        return last[1]


def name_of(uri: str) -> str:
    """A text that has never been saved goes by its address."""
    return (to_fs_path(uri) if uri.startswith("file:") else None) or uri


def uri_of(workspace: Workspace, name: str) -> str:
    """An open file's is the one that the editor sent."""
    sent = (each.uri for each in workspace.text_documents.values() if name_of(each.uri) == name)
    return next(sent, None) or (from_fs_path(name) if Path(name).is_absolute() else None) or name
