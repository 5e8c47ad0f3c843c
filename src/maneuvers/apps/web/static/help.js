// Help while typing: completion, descriptions, and indenting under a key.
import * as CM from "nicegui-codemirror";

const KINDS = { key: "property", maneuver: "class", word: "enum", condition: "constant", name: "variable", function: "function" };

// The server counts characters, and the editor counts UTF-16 units.
export const offsetIn = (line, column) => line.from + [...line.text].slice(0, column - 1).join("").length;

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

export function help(name) {
  const source = completion(name);
  return [
    CM.EditorState.languageData.of(() => [{ autocomplete: source }]),
    CM.Prec.highest(CM.keymap.of([{ key: "Enter", run: indentUnderKey }, { key: "Tab", run: takeCompletion }])),
    description(name),
  ];
}
