// Both sides' tokens with their layers in columns, and the links between them.

import { belongsTo, html, svg } from "./dom.js";

const LAYER_NAMES = {
  sym: "symbol",
  sem: "semtag",
  cat: "category",
  sns: "sense",
  rol: "roles",
  antecedent: "antecedent",
};
const DOUBTFUL_BELOW = 0.7;

export function layerValue(token, layer) {
  if (layer === "rol") return `[${token.rol.join(",")}]`;
  if (layer === "antecedent") return token.antecedent?.join(",") ?? "";
  return token[layer];
}

function shownValue(tokens, token, layer) {
  const value = layerValue(token, layer);
  if (layer !== "antecedent") return value === "O" || value === "[]" ? "" : value;
  return value && (tokens.find(({ start, end }) => `${start},${end}` === value)?.form ?? value);
}

function tokenCell(side, token, index, isCorrected) {
  const isDoubtful = !token.supported || token.confidence < DOUBTFUL_BELOW;
  const notes = [
    token.operation,
    `confidence ${token.confidence.toFixed(2)}`,
    !token.supported && "unsupported",
  ];
  const classes = ["token", isDoubtful && "doubtful", isCorrected && "corrected"];
  return html(
    "th",
    {
      scope: "col",
      class: classes.filter(Boolean).join(" "),
      title: notes.filter(Boolean).join(", "),
      ...cellAttributes(side, index, "tok"),
    },
    token.form.replaceAll("~", " "),
  );
}

function cellAttributes(side, index, layer) {
  return {
    tabindex: side === "target" && index === 0 && layer === "tok" ? 0 : -1,
    "data-cell": `${side} ${index} ${layer}`,
    ...belongsTo(side, [index]),
  };
}

function layerTable(side, doc, result) {
  const { tokens } = doc;
  const corrected = new Set(
    result.corrections
      .filter((correction) => correction.side === side && !correction.checked)
      .map(({ start, end, layer }) => `${start},${end} ${layer}`),
  );
  const isCorrected = (token, layer) => corrected.has(`${token.start},${token.end} ${layer}`);
  const heading = (layer, name) =>
    html("th", { scope: "row", class: side === "target" && result.layer_status[layer] }, name);

  const forms = html(
    "tr",
    {},
    heading("tok", doc.language),
    tokens.map((token, index) => tokenCell(side, token, index, isCorrected(token, "tok"))),
  );
  const layers = Object.entries(LAYER_NAMES).map(([layer, name]) =>
    html(
      "tr",
      { class: layer },
      heading(layer, name),
      tokens.map((token, index) =>
        html(
          "td",
          { class: isCorrected(token, layer) && "corrected", ...cellAttributes(side, index, layer) },
          shownValue(tokens, token, layer),
        ),
      ),
    ),
  );
  const rows = side === "source" ? [...layers.reverse(), forms] : [forms, ...layers];
  tokens.forEach((token, index) => {
    if (!index || token.sentence === tokens[index - 1].sentence) return;
    for (const row of rows) row.cells[index + 1].classList.add("sentence-start");
  });
  const label = side === "source" ? "English layers" : "The translation's layers";
  return html("table", { role: "grid", "aria-label": label }, rows);
}

function drawLinks(canvas, strip, links) {
  const origin = canvas.getBoundingClientRect();
  const centres = (side) =>
    Array.from(strip.querySelectorAll(`.token[data-cell^="${side}"]`), (cell) => {
      const { left, width } = cell.getBoundingClientRect();
      return left + width / 2 - origin.left;
    });
  const [above, below, height] = [centres("source"), centres("target"), origin.height];
  const curves = links.map(({ source, target, evidence, fixed }) => {
    const [from, to] = [above[source], below[target]];
    return svg("path", {
      d: `M${from} 0C${from} ${height / 2} ${to} ${height / 2} ${to} ${height}`,
      class: `link ${fixed ? "fixed" : evidence}`,
      "data-tokens": `source-${source} target-${target}`,
    });
  });
  canvas.replaceChildren(svg("g", {}, curves));
}

export function layersView(result) {
  const canvas = svg("svg", { class: "links", "aria-hidden": "true" });
  const strip = html(
    "div",
    { class: "strip" },
    result.source && layerTable("source", result.source, result),
    canvas,
    layerTable("target", result, result),
  );
  const observer = new ResizeObserver(() => drawLinks(canvas, strip, result.links));
  for (const table of strip.querySelectorAll("table")) observer.observe(table);
  return html("div", { class: "scroller layers" }, strip);
}
