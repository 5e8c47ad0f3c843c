// What the editor does in the browser: completion, descriptions, and keeping text that is not saved yet.
import * as CM from "nicegui-codemirror";

const drafts = new Map();
const KINDS = { key: "property", maneuver: "class", word: "enum", condition: "constant", name: "variable", function: "function" };

async function editorOf(id) {
  while (!getElement(id)) await new Promise((resolve) => setTimeout(resolve, 20));
  return getElement(id).editorPromise;
}

// The server counts characters, and the editor counts UTF-16 units.
const offsetIn = (line, column) => line.from + [...line.text].slice(0, column - 1).join("").length;

async function ask(path, name, state, offset) {
  const line = state.doc.lineAt(offset), column = [...line.text.slice(0, offset - line.from)].length + 1;
  const body = JSON.stringify({ name, text: state.doc.toString().toWellFormed(), line: line.number, column });
  const answer = await fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body }).catch(() => null);
  return answer?.ok ? answer.json() : null;
}

function completion(name) {
  return async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\d_/-]*\.?$/u)) return null;
    const found = await ask("/completions", name, context.state, context.pos), line = context.state.doc.lineAt(context.pos);
    // A word that is typed in full needs no list, which would take the Enter that ends the line.
    const typed = (each) => context.state.sliceDoc(offsetIn(line, each.column), context.pos).toLowerCase();
    if (!found?.length || (!context.explicit && found.some((each) => each.text.toLowerCase() === typed(each)))) return null;
    const options = found.map((each) => ({
      label: each.label,
      type: KINDS[each.kind],
      info: each.summary || undefined,
      apply: (view, _, __, to) => {
        const from = offsetIn(line, each.column);
        view.dispatch({ changes: { from, to, insert: each.text }, selection: { anchor: from + each.text.length }, userEvent: "input.complete" });
      },
    }));
    return { from: Math.min(...found.map((each) => offsetIn(line, each.column))), options, filter: false };
  };
}

function description(name) {
  return CM.hoverTooltip(async (view, offset) => {
    const found = await ask("/meaning", name, view.state, offset), line = view.state.doc.lineAt(offset);
    if (!found?.summary) return null;
    const dom = Object.assign(document.createElement("div"), { className: "meaning", textContent: `${found.name}: ${found.summary}` });
    return { pos: offsetIn(line, found.column), end: offsetIn(line, found.end_column), above: true, create: () => ({ dom }) };
  });
}

// After a key with no value yet, the next line belongs under it.
function indentUnderKey(view) {
  const { head, empty } = view.state.selection.main, line = view.state.doc.lineAt(head);
  const key = /^( *(?:- +)?)[^#:]+: *$/.exec(line.text);
  if (!key || !empty || head !== line.to || isListing(view)) return false;
  view.dispatch(view.state.replaceSelection(`\n${" ".repeat(key[1].length + 2)}`), { scrollIntoView: true, userEvent: "input" });
  return true;
}

const isListing = (view) => view.dom.querySelector(".cm-tooltip-autocomplete") !== null;
const takeCompletion = (view) => isListing(view) && CM.runScopeHandlers(view, new KeyboardEvent("keydown", { key: "Enter" }), "editor");

// The list of mistakes takes its room from the editor, and must not hide the line that is being typed.
function keepCursorInView(editor) {
  const scroll = () => editor.hasFocus && editor.dispatch({ effects: CM.EditorView.scrollIntoView(editor.state.selection.main.head) });
  new ResizeObserver(scroll).observe(editor.dom);
}

// Gives any text that was typed here before, and never saved.
export async function start(id, name, path, line) {
  const editor = await editorOf(id), element = getElement(id), source = completion(name), key = `unsaved ${path}`;
  drafts.set(id, key);
  const keep = (update) => update.docChanged && element.emitting && localStorage.setItem(key, update.state.doc.toString());
  editor.dispatch({
    effects: CM.StateEffect.appendConfig.of([
      CM.EditorState.languageData.of(() => [{ autocomplete: source }]),
      CM.EditorView.contentAttributes.of({ "aria-label": name }),
      CM.EditorView.updateListener.of(keep),
      CM.Prec.highest(CM.keymap.of([{ key: "Enter", run: indentUnderKey }, { key: "Tab", run: takeCompletion }])),
      description(name),
    ]),
  });
  keepCursorInView(editor);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followTheme = () => element.setTheme(dark.matches ? "githubDark" : "githubLight");
  dark.addEventListener("change", followTheme);
  followTheme();
  if (line) goTo(id, line, 1);
  editor.dom.dataset.ready = "true";
  return localStorage.getItem(key);
}

export function saved(id, text) {
  if (localStorage.getItem(drafts.get(id)) === text) localStorage.removeItem(drafts.get(id));
}

export async function goTo(id, number, column) {
  const editor = await editorOf(id), line = editor.state.doc.line(Math.max(1, Math.min(number, editor.state.doc.lines)));
  editor.dispatch({ selection: { anchor: offsetIn(line, column) }, effects: CM.EditorView.scrollIntoView(line.from, { y: "center" }) });
  editor.focus();
}
