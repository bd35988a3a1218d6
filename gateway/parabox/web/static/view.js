// One result, as the editor and the exported page both show it.

import { derivationView } from "./derivation.js";
import { html } from "./dom.js";
import { drsView } from "./drs.js";
import { layersView } from "./layers.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function verdictView({ status, reason }) {
  return [html("span", { class: `status ${status}` }, status), " ", reason?.message];
}

// Lights the tokens pointed at, those linked to them, and all that belongs to either.
function light(view, links, element) {
  for (const lit of view.querySelectorAll(".lit")) lit.classList.remove("lit");
  const pointed = element?.closest("[data-tokens]")?.dataset.tokens.split(" ") ?? [];
  const linked = links
    .map(({ source, target }) => [`source-${source}`, `target-${target}`])
    .filter((ends) => ends.some((end) => pointed.includes(end)));
  for (const token of new Set([...pointed, ...linked.flat()].filter(Boolean))) {
    for (const part of view.querySelectorAll(`[data-tokens~="${token}"]`)) {
      if (pointed.includes(token) || !part.matches(".link")) part.classList.add("lit");
    }
  }
}

export function focusCell(cell) {
  if (!cell) return;
  for (const other of cell.closest(".layers").querySelectorAll('[tabindex="0"]')) {
    other.tabIndex = -1;
  }
  cell.tabIndex = 0;
  cell.focus();
}

function moveFocus(view, event) {
  const cell = event.target;
  if (!Object.hasOwn(ARROWS, event.key) || !cell.matches("[data-cell]")) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key];
  const rows = [...view.querySelectorAll(".layers tr")];
  const row = rows[rows.indexOf(cell.parentElement) + down];
  const column = Math.max(1, Math.min(cell.cellIndex + right, (row?.cells.length ?? 0) - 1));
  focusCell(row?.cells[column]);
}

function sideBySide(title, result, draw) {
  const half = (side, doc) => doc && html("div", { class: side }, draw(side, doc));
  return [
    html("h2", {}, title),
    html("div", { class: "halves" }, half("source", result.source), half("target", result)),
  ];
}

export function resultView(result) {
  const view = html(
    "article",
    {
      class: "result",
      onmouseover: (event) => light(view, result.links, event.target),
      onfocusin: (event) => light(view, result.links, event.target),
      onmouseleave: () => light(view, result.links, null),
      onkeydown: (event) => moveFocus(view, event),
    },
    result.source?.automatic &&
      html("p", { class: "note" }, "The English was annotated automatically, and may be wrong."),
    result.conflicts.map(({ message }) => html("p", { class: "conflict" }, message)),
    layersView(result),
    sideBySide("Meaning", result, (side, doc) => drsView(side, doc.drs, result.differences[side])),
    sideBySide("Derivation", result, derivationView),
  );
  return view;
}
