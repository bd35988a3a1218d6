// A CCG derivation, drawn as a proof: each rule is a line under the constituents that it joins.

import { belongsTo, html } from "./dom.js";

function sentenceView(side, tokens, first, derivation) {
  const cells = [];
  let column = 0;

  // Returns the row that the node stands in.
  function place({ rule, category, children }) {
    const start = column;
    const row = children.length ? Math.max(...children.map(place)) + 1 : 2;
    const leaf = children.length ? {} : belongsTo(side, [first + column]);
    if (!children.length) {
      const style = { gridArea: `1 / ${++column}` };
      cells.push(html("div", { class: "word", style, ...leaf }, tokens[first + start].form));
    }
    const style = { gridArea: `${row} / ${start + 1} / auto / ${column + 1}` };
    const name = children.length > 0 && html("small", {}, rule);
    cells.push(html("div", { class: "step", style, ...leaf }, category, name));
    return row;
  }

  place(derivation);
  return html("div", { class: "derivation" }, cells);
}

export function derivationView(side, { tokens, sentences }) {
  return html(
    "div",
    { class: "scroller" },
    sentences.map(({ derivation }, number) => {
      const first = tokens.findIndex((token) => token.sentence === number);
      return derivation
        ? sentenceView(side, tokens, first, derivation)
        : html("p", { class: "absent" }, `Sentence ${number + 1} has no derivation.`);
    }),
  );
}
