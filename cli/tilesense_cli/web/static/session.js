// One game on the page: its text, the board and answer that the server gave for that text, and what is selected.
import { History } from "./history.js";
import { ask, channel } from "./server.js";

export class Session {
  constructor(game, blank, app) {
    Object.assign(this, { game, blank, app, view: null, board: null, answer: null, why: null, options: {}, ui: {} });
    this.history = new History(game, blank);
    this.queue = Promise.resolve();
    this.pending = 0;
    this.solver = channel("answer");
    this.explainer = channel("why");
  }

  set(changes) {
    Object.assign(this.ui, changes);
    this.app.draw();
  }

  // Work on the text goes in order, each piece on the result of the last, so quick taps are never lost.
  inTurn(work) {
    this.pending++;
    this.app.busy();
    this.queue = this.queue.then(work).catch(reportError).finally(() => {
      this.pending--;
      this.app.draw();
    });
    return this.queue;
  }

  // `tap` may be a function, for a tap that depends on the ones before it.
  tap(tap, accepted = () => {}) {
    return this.inTurn(async () => {
      const text = this.history.text;
      const view = await ask("view", { text, game: this.game, tap: typeof tap === "function" ? tap() : tap });
      if (text !== this.history.text) return;
      if (view.error || !view.board || view.refused) {
        this.view = { ...this.view, problems: view.error?.problems ?? view.problems };
        return;
      }
      this.history.push(view.text);
      this.show(view);
      accepted(view);
    });
  }

  open(text, ui = {}) {
    return this.inTurn(() => {
      this.history.push(text);
      this.ui = ui;
      return this.read();
    });
  }

  type(text) {
    this.history.push(text, true);
    this.forgetAnswer();
    this.ui = { mode: this.ui.mode };
    this.inTurn(() => text === this.history.text && this.read());
  }

  go(step) {
    this.inTurn(() => {
      this.history.go(step);
      this.ui = { mode: this.ui.mode, row: this.ui.row };
      return this.read();
    });
  }

  async read() {
    const text = this.history.text;
    const view = await ask("view", { text, game: this.game });
    if (text !== this.history.text) return;
    if (view.game && view.game !== this.game && this.history.can(-1)) return this.app.handOver(this, view.game);
    this.show(view.error ? { text, problems: view.error.problems } : view);
  }

  show(view) {
    const changed = view.text !== this.view?.text || (!this.answer && !this.solving);
    this.view = view;
    this.board = view.board ?? this.board;
    if (changed) this.solve();
  }

  forgetAnswer() {
    this.solver.cancel();
    this.explainer.cancel();
    Object.assign(this, { answer: null, why: null, solving: false });
    this.ui.step = null;
  }

  async solve() {
    this.forgetAnswer();
    if (!this.view.ready) return;
    this.solving = true;
    const answer = await this.solver({ text: this.view.text, ...this.options });
    if (!answer) return;
    Object.assign(this, { answer, solving: false });
    this.app.draw();
  }

  async explain(what) {
    const why = await this.explainer({ text: this.view.text, what });
    if (!why) return;
    this.why = { what, ...why };
    this.ui.reveal = ".why";
    this.app.draw();
  }

  get result() { return this.answer?.error ? null : this.answer; }

  get problems() { return [...(this.view?.problems ?? []), ...(this.answer?.error?.problems ?? [])]; }

  blames(name) { return this.problems.some((problem) => problem.about.includes(name)); }

  get headline() {
    if (this.result) return `${this.result.headline}.`;
    return this.problems.length && !this.solving ? "" : this.view?.waiting || "Thinking…";
  }
}
