// A DRS as nested boxes.

import { belongsTo, html } from "./dom.js";

const OPERATOR_SIGNS = { NEGATION: "¬", POSSIBILITY: "◇", NECESSITY: "□" };
const COMPARISON_SIGNS = { EQU: "=", NEQ: "≠", APX: "≈", LES: "<", LEQ: "≤", TPR: "≺" };

function conditionText(operator, [first, second]) {
  if (/^"[nvar]\.\d+"$/.test(first)) return `${operator}.${first.slice(1, -1)}(${second})`;
  if (Object.hasOwn(COMPARISON_SIGNS, operator)) {
    return `${first} ${COMPARISON_SIGNS[operator]} ${second}`;
  }
  return `${operator}(${[first, second].filter(Boolean).join(", ")})`;
}

export function drsView(side, drs, differences) {
  if (!drs) return html("p", { class: "absent" }, "No DRS.");
  const different = new Set(differences.map(({ clause }) => clause));
  const clauses = drs.map(({ clause, tokens }) => {
    const [box, operator, ...terms] = clause.split(" ");
    const marks = { class: different.has(clause) && "different", ...belongsTo(side, tokens) };
    return { box, operator, terms, marks };
  });
  const boxes = new Map(clauses.map(({ box }) => [box, []]));
  for (const clause of clauses) boxes.get(clause.box).push(clause);
  const innerBox = ({ operator, terms }) =>
    operator !== "PRESUPPOSITION" && boxes.has(terms.at(-1)) && terms.at(-1);
  const drawn = new Set();

  function conditionView(clause) {
    const { operator, terms, marks } = clause;
    const inner = innerBox(clause);
    if (!inner || drawn.has(inner)) return html("div", marks, conditionText(operator, terms));
    const label = [OPERATOR_SIGNS[operator] ?? operator, ...terms.slice(0, -1)].join(" ");
    return html("div", { class: "nested" }, html("span", marks, label), boxView(inner));
  }

  function boxView(name) {
    drawn.add(name);
    const own = boxes.get(name);
    const referents = own.filter(({ operator }) => operator === "REF");
    const presupposes = own.filter(({ operator }) => operator === "PRESUPPOSITION");
    const conditions = own.filter(({ operator }) => !["REF", "PRESUPPOSITION"].includes(operator));
    return html(
      "div",
      { class: presupposes.length ? "box presupposed" : "box" },
      html(
        "div",
        { class: "referents" },
        referents.map(({ terms, marks }) => html("span", marks, terms[0])),
        html(
          "small",
          {},
          name,
          presupposes.map(({ terms, marks }) => html("span", marks, ` for ${terms[0]}`)),
        ),
      ),
      html("div", { class: "conditions" }, conditions.map(conditionView)),
    );
  }

  const nested = new Set(clauses.map(innerBox));
  const outermost = [...boxes.keys()].filter((name) => !nested.has(name));
  return html("div", { class: "scroller drs" }, outermost.map(boxView));
}
