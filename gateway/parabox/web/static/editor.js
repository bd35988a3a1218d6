// Turns clicks and keys on a result into corrections.

import {
  documentOf,
  sentenceSpans,
  withBoundaries,
  withLinkToggled,
  withValue,
} from "./corrections.js";
import { html } from "./dom.js";
import { layerValue } from "./layers.js";
import { focusCell } from "./view.js";

function addressOf(cell) {
  const [side, index, layer] = cell.dataset.cell.split(" ");
  return { side, index: Number(index), layer };
}

function prompt(cell, label, value, accept) {
  const shown = [...cell.childNodes];
  let isOpen = true;
  const close = (keep) => {
    if (!isOpen) return;
    isOpen = false;
    const typed = input.value;
    cell.replaceChildren(...shown);
    if (keep && typed !== value) accept(typed);
  };
  const input = html("input", {
    value,
    "aria-label": label,
    spellcheck: "false",
    size: Math.max(value.length + 2, 8),
    onblur: () => close(true),
    onkeydown: (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.stopPropagation();
      close(event.key === "Enter");
      focusCell(cell);
    },
  });
  cell.replaceChildren(input);
  input.focus();
  input.select();
}

// `correct` is given a function from the present corrections to the new ones.
export function makeEditable(view, result, toolbar, correct, notify) {
  let chosen = null;

  function choose(cell) {
    chosen?.setAttribute("aria-selected", "false");
    chosen = cell;
    chosen?.setAttribute("aria-selected", "true");
    toolbar.replaceChildren(...(cell ? tokenTools(cell) : []));
  }

  function tokenTools(cell) {
    const { side, index } = addressOf(cell);
    const doc = documentOf(result, side);
    const token = doc.tokens[index];
    const next = doc.tokens.slice(index + 1).find(({ start, end }) => start < end);
    const setSpans = (layer, spans) => correct((old) => withBoundaries(old, side, layer, spans));
    const tool = (key, label, action) =>
      html("button", { type: "button", "aria-keyshortcuts": key, onclick: action }, label);
    const join = () => setSpans("tok", [{ start: token.start, end: next.end }]);
    return [
      html("span", {}, "Pick a word on the other side to link or unlink it, or:"),
      next && tool("j", "Join with next (j)", join),
      token.start < token.end && tool("s", "Split (s)", () => split(cell, doc, token, setSpans)),
      index > 0 &&
        tool("b", "Toggle sentence break (b)", () =>
          setSpans("sentence", toggledBreak(doc, index)),
        ),
    ].filter(Boolean);
  }

  function split(cell, doc, token, setSpans) {
    const text = [...doc.text].slice(token.start, token.end).join("");
    prompt(cell, "Type | where the token splits", text, (typed) => {
      const parts = typed.split("|");
      if (parts.join("") !== text) return notify("To split a token, only add | to it.");
      let end = token.start;
      const spans = parts.map((part) => ({ start: end, end: (end += [...part].length) }));
      setSpans("tok", spans.filter((_, n) => parts[n].trim()));
    });
  }

  function toggledBreak(doc, index) {
    const [before, token] = [doc.tokens[index - 1], doc.tokens[index]];
    const spans = sentenceSpans(doc);
    const [start, end] = [spans[before.sentence].start, spans[token.sentence].end];
    if (before.sentence !== token.sentence) return [{ start, end }];
    return [
      { start, end: before.end },
      { start: token.start, end },
    ];
  }

  function activate(cell) {
    const { side, index, layer } = addressOf(cell);
    const token = documentOf(result, side).tokens[index];
    focusCell(cell);
    if (layer !== "tok") {
      prompt(cell, `${layer} of ${token.form}`, layerValue(token, layer), (value) =>
        correct((old) => withValue(old, side, token, layer, value)),
      );
    } else if (!chosen || addressOf(chosen).side === side) {
      choose(chosen === cell ? null : cell);
    } else {
      const other = addressOf(chosen).index;
      const ends = side === "source" ? [index, other] : [other, index];
      correct((old) => withLinkToggled(old, result, ...ends));
    }
  }

  choose(null);
  view.addEventListener("click", ({ target }) => target.matches("[data-cell]") && activate(target));
  view.addEventListener("keydown", (event) => {
    if (!event.target.matches("[data-cell]") || event.ctrlKey || event.metaKey) return;
    const tool = [...toolbar.children].find((button) => button.ariaKeyShortcuts === event.key);
    if (["Enter", " "].includes(event.key)) activate(event.target);
    else if (event.key === "Escape") choose(null);
    else if (tool) tool.click();
    else return;
    event.preventDefault();
  });
}
