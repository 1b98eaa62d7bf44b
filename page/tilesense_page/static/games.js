// The games and puzzles that this browser keeps, each under a key of its own, with its steps of Undo.
import { askToKeepForGood, inBrowser } from "./storage.js";

const MOST_STEPS = 300;
const KEY = "game.";
const ASIDE = ".aside";

export class Game {
  // Each step has a `state` of the server's. `revision` changes with every change, so that two tabs can tell.
  // One that is kept aside from another has the id and the focus that it came `from`.
  constructor({ id = newId(), steps, at = steps.length - 1, summary = null, time = Date.now(), revision = 0, from }) {
    Object.assign(this, { id, steps, at, summary, time, revision, from });
  }

  // It has Undo and outlasts a reload, but is not listed. Each game has room for one.
  aside(state, focus) {
    const id = this.id + ASIDE;
    return new Game({ id, steps: [{ state }], revision: Game.load(id)?.revision, from: { id: this.id, focus } });
  }

  static load(id) {
    const kept = inBrowser.get(KEY + id);
    return kept?.steps ? Game.fromStored(kept) : null;
  }

  static fromStored(kept) { return new Game({ ...kept, steps: unpacked(kept.steps) }); }

  static forget(id) {
    inBrowser.remove(KEY + id);
    inBrowser.remove(KEY + id + ASIDE);
  }

  static recent() {
    const kept = inBrowser.keys().filter((key) => key.startsWith(KEY)).map((key) => inBrowser.get(key));
    return kept.filter((each) => each?.summary).sort((a, b) => b.time - a.time);
  }

  get state() { return this.steps[this.at].state; }

  get isOutdated() { return (inBrowser.get(KEY + this.id)?.revision ?? 0) > this.revision; }

  can(step) { return this.steps[this.at + step] !== undefined; }

  go(step) { if (this.can(step)) this.at += step; }

  // Once a move is whole, its halves go, so that Undo takes back the move.
  push(state, isMidway) {
    const steps = this.steps.slice(0, this.at + 1);
    if (!isMidway && state.text !== this.state.text) while (steps.length > 1 && steps[steps.length - 1].isMidway) steps.pop();
    this.steps = [...steps, { state, isMidway }].slice(-MOST_STEPS);
    this.at = this.steps.length - 1;
  }

  // When storage is full, the game itself matters more than its Undo.
  save({ isChange = true } = {}) {
    askToKeepForGood();
    if (isChange) Object.assign(this, { time: Date.now(), revision: this.revision + 1 });
    return inBrowser.set(KEY + this.id, { ...this, steps: packed(this.steps) })
      || inBrowser.set(KEY + this.id, { ...this, steps: packed([this.steps[this.at]]), at: 0 });
  }
}

const newId = () => `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;

// A text mostly repeats the one before it, so only the rest is stored.
function packed(steps) {
  return steps.map((step, at) => {
    const before = steps[at - 1]?.state.text ?? "";
    const shared = step.state.text.startsWith(before) ? before.length : 0;
    return { ...step, shared, state: { ...step.state, text: step.state.text.slice(shared) } };
  });
}

function unpacked(steps) {
  let text = "";
  return steps.map(({ shared, state, isMidway }) => {
    text = text.slice(0, shared) + state.text;
    return { isMidway, state: { ...state, text } };
  });
}
