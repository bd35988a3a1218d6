// Each function takes a list of corrections and gives a new one. Offsets count code points.

import { layerValue } from "./layers.js";

const spanText = ({ start, end }) => `${start},${end}`;
const spansIn = (value) => value.split(" ").filter(Boolean);
const overlap = (one, other) => one.start < other.end && other.start < one.end;

export const documentOf = (result, side) => (side === "source" ? result.source : result);

// A layer that is marked as gold stays so, with the new value in it.
export function withValue(corrections, side, { start, end }, layer, value) {
  const inLayer = (correction) => correction.side === side && correction.layer === layer;
  const isReplaced = (old) => inLayer(old) && old.start === start && old.end === end;
  const isGold = corrections.some((old) => inLayer(old) && old.checked);
  const correction = { side, start, end, layer, value, checked: false };
  return [
    ...corrections.filter((old) => !isReplaced(old)),
    correction,
    ...(isGold ? [{ ...correction, checked: true }] : []),
  ];
}

function linkValue(result, target) {
  const own = result.links.filter((link) => link.target === target);
  return own.map((link) => spanText(result.source.tokens[link.source]));
}

export function withLinkToggled(corrections, result, source, target) {
  const token = result.tokens[target];
  const earlier = corrections.findLast(
    (old) => old.side === "target" && old.layer === "link" && spanText(old) === spanText(token),
  );
  const spans = new Set(earlier ? spansIn(earlier.value) : linkValue(result, target));
  const toggled = spanText(result.source.tokens[source]);
  if (!spans.delete(toggled)) spans.add(toggled);
  return withValue(corrections, "target", token, "link", [...spans].join(" "));
}

// Values set on the old tokens or sentences would contradict the new ones, so they go.
export function withBoundaries(corrections, side, layer, spans) {
  const isStale = (old) =>
    old.side === side &&
    (old.layer === "sentence") === (layer === "sentence") &&
    spans.some((span) => overlap(span, old));
  return [
    ...corrections.filter((old) => !isStale(old)),
    ...spans.map(({ start, end }) => ({ side, start, end, layer, value: "", checked: false })),
  ];
}

export function sentenceSpans({ tokens, sentences }) {
  return sentences.map((_, number) => {
    const own = tokens.filter((token) => token.sentence === number);
    return { start: own[0].start, end: own.at(-1).end };
  });
}

function currentValues(result, layer) {
  if (layer === "sentence") return sentenceSpans(result).map((span) => ({ ...span, value: "" }));
  const valueOf = (token, index) => {
    if (layer === "link") return linkValue(result, index).join(" ");
    return layer === "tok" ? "" : layerValue(token, layer);
  };
  return result.tokens
    .map((token, index) => ({ start: token.start, end: token.end, value: valueOf(token, index) }))
    .filter(({ start, end }) => start < end);
}

export function withLayerChecked(corrections, result, layer, isChecked) {
  const others = corrections.filter((old) => !(old.checked && old.layer === layer));
  const values = isChecked ? currentValues(result, layer) : [];
  return [...others, ...values.map((value) => ({ side: "target", layer, checked: true, ...value }))];
}

// Moves corrections along with an edit of one side's text. Those on the edited words go.
export function afterEdit(corrections, side, before, after) {
  const [old, now] = [[...before], [...after]];
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const isLetter = (character) => /^[\p{L}\p{M}\p{N}]$/u.test(character ?? "");
  const distance = now.length - old.length;

  function moved([start, end]) {
    if (end <= head && (end < head || !isLetter(now[end]) || isLetter(old[end]))) {
      return [start, end];
    }
    const isAfter = start >= old.length - tail;
    const grew = isLetter(now[start + distance - 1]) && !isLetter(old[start - 1]);
    return isAfter && !grew ? [start + distance, end + distance] : null;
  }

  return corrections.flatMap((correction) => {
    const isOwn = correction.side === side;
    const span = [correction.start, correction.end];
    const place = isOwn ? moved(span) : span;
    const pointsHere = correction.layer === (isOwn ? "antecedent" : "link");
    const targets = pointsHere
      ? spansIn(correction.value).map((text) => moved(text.split(",").map(Number)))
      : [];
    if (!place || targets.includes(null)) return [];
    const value = pointsHere ? targets.join(" ") : correction.value;
    return [{ ...correction, start: place[0], end: place[1], value }];
  });
}

// A new source has another text, of which nothing is known until it is read.
export function withoutSource(corrections) {
  return corrections.filter(({ side, layer }) => side === "target" && layer !== "link");
}
