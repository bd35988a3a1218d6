// What the person has entered, with its undo history. It is kept in the browser and nowhere else.

const FORMAT_VERSION = 1;
const STORAGE_KEY = `parabox-work-${FORMAT_VERSION}`;
const MOST_UNDO_STEPS = 100;
const MOST_STORED_CHARACTERS = 1_000_000;

export class Work {
  constructor(initial) {
    // A tab keeps its own work over a reload; a new tab takes up the latest.
    const stored = sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY);
    Object.assign(this, { past: [], present: initial, future: [] }, JSON.parse(stored));
  }

  change(fields) {
    this.past = [...this.past, this.present].slice(-MOST_UNDO_STEPS);
    this.present = { ...this.present, ...fields };
    this.future = [];
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.present);
    this.present = from.pop();
  }

  // Throws if the browser has no room even for the present state.
  save() {
    const steps = Math.floor(MOST_STORED_CHARACTERS / JSON.stringify(this.present).length / 2);
    const latest = (states) => (steps ? states.slice(-steps) : []);
    const kept = { past: latest(this.past), present: this.present, future: latest(this.future) };
    for (const storage of [sessionStorage, localStorage]) {
      storage.setItem(STORAGE_KEY, JSON.stringify(kept));
    }
  }
}
