"""The language server. It counts from 0 and in its own units, and the assistant from 1 and in characters."""

import re
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import TextDocument

from maneuvers import Assistant, Catalog, ManeuverError, Problem, __version__, load
from maneuvers.apps.shared.deck import card_as_markdown
from maneuvers.apps.shared.folder import Folder, is_built_in, kind_of
from maneuvers.apps.shared.listing import escaped

_KINDS = {
    "key": types.CompletionItemKind.Property,
    "maneuver": types.CompletionItemKind.Class,
    "word": types.CompletionItemKind.EnumMember,
    "condition": types.CompletionItemKind.Event,
    "name": types.CompletionItemKind.Variable,
    "function": types.CompletionItemKind.Function,
}
Span = tuple[int, int, int, int]
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")

# pygls also ends a line at U+2028, a form feed and the like. The protocol does not, so edits would land on wrong lines.
TextDocument.lines = property(lambda document: tuple(_LINE.findall(document.source)))  # type: ignore[method-assign,assignment]


def name_of(uri: str) -> str:
    """A text that has never been saved goes by its address."""
    return (to_fs_path(uri) if uri.startswith("file:") else None) or uri


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("maneuvers", __version__)
        # A big folder is slow to go through, so that is done again only when something may have changed there.
        self.on_disk: dict[Path, dict[str, str]] = {}
        self._last: tuple[dict[str, str], Assistant] | None = None
        # For hovering while the text is broken.
        self.last_good: Catalog | None = None

    def texts(self, uri: str) -> dict[str, str]:
        """By name, the files that are checked with an open one: those of its workspace folder, or else those beside it.

        Open texts count in place of the disk's. It is empty for a file that is none of ours.
        """
        own, name = self.workspace.get_text_document(uri).source, name_of(uri)
        path = Path(name)
        if kind_of(own) is None or is_built_in(path):
            return {}
        if name == uri:
            return {name: own}
        roots = [Path(name_of(each.uri)) for each in self.workspace.folders.values()]
        roots += [Path(self.workspace.root_path)] if self.workspace.root_path else []
        root = max(
            (each for each in roots if path.is_relative_to(each)), key=lambda each: len(each.parts), default=None
        )
        texts = dict(self._files_in(root or path.parent, deep=root is not None))
        for document in self.workspace.text_documents.values():
            other = Path(name_of(document.uri))
            is_near = other.is_relative_to(root) if root else other.parent == path.parent
            if is_near and kind_of(document.source) and not is_built_in(other):
                texts[str(other)] = document.source
        return {each: texts[each] for each in sorted(texts, key=lambda each: (each.casefold(), each))}

    def _files_in(self, root: Path, *, deep: bool) -> dict[str, str]:
        if root not in self.on_disk:
            files = Folder(root).files("rules", "scene", deep=deep)
            self.on_disk[root] = {
                str(root / name): file.text
                for name, file in files.items()
                if file.text.strip() and not is_built_in(root / name)
            }
        return self.on_disk[root]

    def text_of(self, uri: str) -> str:
        """As the editor has it, or else as it would show the file."""
        name = name_of(uri)
        if is_open := [each.source for each in self.workspace.text_documents.values() if name_of(each.uri) == name]:
            return str(is_open[0])
        file = Folder(Path(name).parent).read(Path(name).name)
        return file.text if file else ""

    def assistant(self, uri: str) -> Assistant | None:
        if not (texts := self.texts(uri)):
            return None
        if (last := self._last) is None or last[0] != texts:
            last = self._last = texts, Assistant(texts)
        return last[1]

    def uri_of(self, name: str) -> str:
        """An open file's is the one that the editor sent."""
        sent = (each.uri for each in self.workspace.text_documents.values() if name_of(each.uri) == name)
        return next(sent, None) or (from_fs_path(name) if Path(name).is_absolute() else None) or name

    def spot(self, params: types.HoverParams | types.CompletionParams | types.DefinitionParams) -> tuple[str, int, int]:
        document = self.workspace.get_text_document(params.text_document.uri)
        if params.position.line >= len(document.lines):
            return name_of(document.uri), params.position.line + 1, 1
        at = document.position_codec.position_from_client_units(document.lines, params.position)
        return name_of(document.uri), at.line + 1, at.character + 1

    def range(self, uri: str, span: Span) -> types.Range:
        """The file need not be open."""
        lines, codec = _LINE.findall(self.text_of(uri)), self.workspace.position_codec

        def position(line: int, column: int) -> types.Position:
            before = lines[line - 1][: column - 1] if line <= len(lines) else ""
            return types.Position(line - 1, codec.client_num_units(before))

        return types.Range(position(*span[:2]), position(*span[2:]))

    def diagnostic(self, uri: str, problem: Problem) -> types.Diagnostic:
        line, column = problem.line or 1, problem.column or 1
        span = line, column, problem.end_line or line, problem.end_column or column
        severity = types.DiagnosticSeverity.Error if problem.severity == "error" else types.DiagnosticSeverity.Warning
        return types.Diagnostic(self.range(uri, span), problem.message, severity, problem.code, source="maneuvers")

    def publish(self) -> None:
        """An edit to one file may mend or break another, so every open one is looked at."""
        # The workspace's keys are decoded, and an editor knows a file only by the address that it sent.
        for uri in [each.uri for each in self.workspace.text_documents.values()]:
            assistant = self.assistant(uri)
            found = [each for each in assistant.problems if each.file == name_of(uri)] if assistant else []
            self.last_good = self.last_good if assistant is None or assistant.catalog is None else assistant.catalog
            self.show(uri, [self.diagnostic(uri, each) for each in found])

    def show(self, uri: str, diagnostics: list[types.Diagnostic]) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))


server = Server()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _read_again(ls: Server, params: object) -> None:
    ls.on_disk.clear()
    ls.publish()


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidChangeTextDocumentParams) -> None:
    server.publish()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    server.show(params.text_document.uri, [])
    _read_again(server, params)


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", "/"]))
def _complete(params: types.CompletionParams) -> types.CompletionList:
    uri, items = params.text_document.uri, []
    assistant, (name, line, column) = server.assistant(uri), server.spot(params)
    for number, each in enumerate(assistant.completions(name, line, column) if assistant else ()):
        edit = types.TextEdit(server.range(uri, (line, each.column, line, column)), each.text)
        item = types.CompletionItem(each.label, kind=_KINDS[each.kind], text_edit=edit, sort_text=f"{number:05}")
        item.documentation = each.summary or None
        items.append(item)
    return types.CompletionList(False, items)


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def _fix(params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, actions = params.text_document.uri, list[types.CodeAction]()
    if (assistant := server.assistant(uri)) is None:
        return actions
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    for problem in (each for each in assistant.problems if each.file == name_of(uri) and each.line in lines):
        for fix in assistant.fixes(problem):
            edit = types.TextEdit(server.range(uri, (fix.line, fix.column, fix.end_line, fix.end_column)), fix.text)
            actions.append(
                types.CodeAction(
                    fix.title,
                    types.CodeActionKind.QuickFix,
                    [server.diagnostic(uri, problem)],
                    edit=types.WorkspaceEdit({uri: [edit]}),
                )
            )
    return actions


# Odds may be slow, and must not hold up the next edit.
@server.feature(types.TEXT_DOCUMENT_HOVER)
@server.thread()
def _hover(params: types.HoverParams) -> types.Hover | None:
    uri = params.text_document.uri
    assistant, (name, line, column) = server.assistant(uri), server.spot(params)
    if assistant is None or (meaning := assistant.meaning(name, line, column)) is None:
        return None
    words = f"**{escaped(meaning.name)}**\n\n{escaped(meaning.summary)}"
    catalog = server.last_good if assistant.catalog is None else assistant.catalog
    if meaning.id:
        since = "by the book, since the text has a mistake" if catalog is None else "from before the text had a mistake"
        old = "" if assistant.catalog is not None else f"\n\n*This is {since}.*"
        try:
            words = card_as_markdown(load() if catalog is None else catalog, meaning.id) + old
        except ManeuverError:
            words += "\n\n*It has a card once the mistakes are mended.*"
    span = line, meaning.column, line, meaning.end_column
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, words), server.range(uri, span))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(params: types.DefinitionParams) -> types.Location | None:
    assistant = server.assistant(params.text_document.uri)
    meaning = assistant.meaning(*server.spot(params)) if assistant else None
    if meaning is None or meaning.defined_at is None:
        return None
    name, line, column = meaning.defined_at
    uri = server.uri_of(name)
    return types.Location(uri, server.range(uri, (line, column, line, column)))
