// The page at `/`: keeps the form, the work and the latest result in step.

import { afterEdit, documentOf, withLayerChecked, withoutSource } from "./corrections.js";
import { html } from "./dom.js";
import { makeEditable } from "./editor.js";
import { focusCell, resultView, verdictView } from "./view.js";
import { Work } from "./work.js";

const KEY_STORAGE = "parabox-api-key";
const FIELDS = ["source", "translation", "language"];

const byId = (id) => document.getElementById(id);
const examples = await (await fetch("web/examples")).json();
const work = new Work(examples[0].item);
let result = null;
let request = new AbortController();

function notify(message) {
  byId("notice").textContent = message;
}

async function post(path, body, signal) {
  const key = byId("key").value.trim();
  const headers = { "Content-Type": "application/json" };
  if (key) headers.Authorization = `Bearer ${key}`;
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (response.ok) return response;
  if (response.status === 401) throw new Error("This server needs a valid API key: enter it above.");
  throw new Error((await response.json()).detail);
}

async function project() {
  request.abort();
  const { signal } = (request = new AbortController());
  byId("result").ariaBusy = "true";
  try {
    show(await (await post("v1/project", work.present, signal)).json());
  } catch (error) {
    if (signal.aborted) return;
    show(null);
    notify(error.message);
  }
  byId("result").ariaBusy = "false";
}

function show(latest) {
  result = latest;
  const focused = document.activeElement.dataset.cell;
  const scrolled = document.querySelector(".layers")?.scrollLeft ?? 0;
  const view = result && resultView(result);
  if (view) makeEditable(view, result, byId("tools"), correct, notify);
  byId("result").replaceChildren(view ?? "");
  byId("verdict").replaceChildren(html("span", {}, result && verdictView(result)));
  byId("download-result").disabled = !result;
  document.querySelector(".layers")?.scrollTo(scrolled, 0);
  focusCell(document.querySelector(`[data-cell="${focused}"]`));
  showLayerStatus();
  showCorrections();
}

function showLayerStatus() {
  const focused = document.activeElement.id;
  const boxes = Object.entries(result?.layer_status ?? {}).map(([layer, status]) =>
    html(
      "label",
      { class: status, title: status },
      html("input", {
        type: "checkbox",
        id: `gold-${layer}`,
        checked: status === "gold",
        onchange: ({ target }) =>
          correct((old) => withLayerChecked(old, result, layer, target.checked)),
      }),
      layer,
    ),
  );
  byId("gold").replaceChildren(...boxes);
  if (focused.startsWith("gold-")) byId(focused)?.focus();
}

function showCorrections() {
  const entry = (correction) => {
    const { side, start, end, layer, value } = correction;
    const text = [...((result && documentOf(result, side)?.text) ?? "")].slice(start, end).join("");
    const isTwin = (old) =>
      old.side === side && old.start === start && old.end === end && old.layer === layer;
    const remove = () => correct((all) => all.filter((old) => !isTwin(old)));
    const name = `${text || `${side} ${start},${end}`}: ${layer} ${value}`;
    const button = html("button", { "aria-label": `Remove ${name}`, onclick: remove }, "×");
    return html("li", {}, name, button);
  };
  const own = work.present.corrections.filter(({ checked }) => !checked);
  byId("corrections").replaceChildren(...own.map(entry));
}

function update(notice = "") {
  for (const field of FIELDS) byId(field).value = work.present[field];
  byId("undo").disabled = !work.past.length;
  byId("redo").disabled = !work.future.length;
  notify(notice);
  try {
    work.save();
  } catch {
    notify("The browser has no room to keep this work: download it before you leave.");
  }
  project();
}

function correct(change) {
  work.change({ corrections: change(work.present.corrections) });
  update();
}

function enter(field, value) {
  const { corrections, translation } = work.present;
  const kept = {
    source: () => withoutSource(corrections),
    translation: () => afterEdit(corrections, "target", translation, value),
    language: () => corrections,
  }[field]();
  work.change({ [field]: value, corrections: kept, ...(field === "source" && { id: null }) });
  byId("example").value = "";
  const lost = corrections.length - kept.length;
  update(lost ? `${lost} corrections were on the changed text. Undo brings them back.` : "");
}

function enterChangedFields() {
  const typed = FIELDS.map((field) => [field, byId(field).value]);
  // A text area turns CRLF into LF, which is no change of the person's.
  const changed = typed.filter(([field, value]) => value !== work.present[field].replace(/\r\n?/g, "\n"));
  for (const [field, value] of changed) enter(field, value);
}

function download(name, blob) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function downloadResult() {
  const format = byId("format").value;
  try {
    const response = await post(`web/export/${format}`, result);
    download(`result.${format}`, await response.blob());
  } catch (error) {
    notify(error.message);
  }
}

function downloadCorrections() {
  // The commands number a document that has no id, from 1.
  const id = result?.id || work.present.id || "1";
  const line = (correction) => `${JSON.stringify({ format_version: 1, id, ...correction })}\n`;
  download("corrections.jsonl", new Blob(work.present.corrections.map(line)));
}

async function upload({ target }) {
  const [file] = target.files;
  try {
    enter("source", new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    notify(`${file.name} is not UTF-8 text: save the file as UTF-8.`);
  }
  target.value = "";
}

function travel(direction) {
  work[direction]();
  update();
}

byId("example").append(...examples.map(({ name }, index) => new Option(name, index)));
byId("example").addEventListener("change", ({ target }) => {
  if (!target.value) return;
  work.change(examples[target.value].item);
  update();
});
for (const field of FIELDS) byId(field).addEventListener("change", enterChangedFields);
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  enterChangedFields();
  project();
});
byId("form").addEventListener("keydown", (event) => {
  const isSubmit = event.target.id === "translation" ? !event.shiftKey : event.ctrlKey;
  if (event.key !== "Enter" || !isSubmit || event.isComposing) return;
  event.preventDefault();
  byId("form").requestSubmit();
});
byId("upload").addEventListener("change", upload);
byId("undo").addEventListener("click", () => travel("undo"));
byId("redo").addEventListener("click", () => travel("redo"));
byId("download-result").addEventListener("click", downloadResult);
byId("download-corrections").addEventListener("click", downloadCorrections);
byId("key").value = sessionStorage.getItem(KEY_STORAGE) ?? "";
byId("key").addEventListener("change", ({ target }) => {
  sessionStorage.setItem(KEY_STORAGE, target.value);
  update();
});
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=checkbox])");
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  travel(event.shiftKey ? "redo" : "undo");
});
window.addEventListener("pagehide", enterChangedFields);
update();
