// What outlasts a reload. Where the browser refuses storage, the page still works.

export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`tilesense.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`tilesense.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const MOST_STEPS = 300;

export class History {
  constructor(game, blank) {
    this.game = game;
    Object.assign(this, recall(game, { texts: [blank], at: 0 }));
  }

  get text() { return this.texts[this.at]; }

  can(step) { return this.texts[this.at + step] !== undefined; }

  go(step) {
    if (this.can(step)) this.at += step;
    this.typing = false;
    this.save();
  }

  // A spell of typing is one step.
  push(text, typing = false) {
    if (text === this.text) return;
    this.texts = [...this.texts.slice(0, this.at + (typing && this.typing ? 0 : 1)), text].slice(-MOST_STEPS);
    this.at = this.texts.length - 1;
    this.typing = typing;
    this.save();
  }

  save() {
    if (!remember(this.game, { texts: this.texts, at: this.at })) remember(this.game, { texts: [this.text], at: 0 });
  }
}
