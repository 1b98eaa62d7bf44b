// This tab's game. Taps go to the server one at a time, each with the state that the one before it left.
import { Game } from "./games.js";
import { confirmedPhotos, confirmPhoto } from "./photo.js";
import { ask } from "./server.js";
import { choose, settings } from "./settings.js";
import { inBrowser, inTab } from "./storage.js";
import { draw, echo } from "./view.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const UNDO_STEPS = { undo: -1, redo: 1 };
// Both only fetch the screen. After a jump to another state, the one on show is wrong, and takes no tap until then.
const REDRAW = { op: "redraw", quick: true };
const JUMP = { op: "redraw" };
const isRedraw = (tap) => tap.op === REDRAW.op;

export class Session {
  constructor() {
    const kept = inTab.get("session", { id: inBrowser.get("current") });
    this.game = kept.id ? Game.load(kept.id) : null;
    const isCurrent = kept.revision === this.game?.revision;
    this.focus = (isCurrent && kept.focus) || {};
    this.queue = (isCurrent && kept.queue) || [];
    this.typed = kept.typed ?? {};
    this.colour = kept.colour;
    this.reply = { words: inBrowser.get("words", {}) };
    this.notice = [];
    this.solve = null;
  }

  // A tap that changes the controls must be answered before another is taken, or that would be for the old screen.
  tap(tap, element) {
    if (this.queue.some((each) => !each.quick)) return;
    echo(tap, element);
    this.send(tap);
  }

  send(tap) {
    this.queue.push(tap);
    this.keep();
    this.work();
  }

  // For something slow. The function that this gives tells whether the game is still as it was when that began.
  watch() {
    const { id, state } = this.game ?? {};
    return () => this.game?.id === id && same(this.game?.state, state) && this.queue.every(isRedraw);
  }

  redraw() { this.send(REDRAW); }

  show(game, focus = {}) {
    Object.assign(this, { game, focus, queue: [], notice: [] });
    inBrowser.set("current", game?.id ?? null);
  }

  jumpTo(game, focus) {
    this.show(game, focus);
    this.send(JUMP);
  }

  leaveAside() {
    const { id, from } = this.game;
    if (!from) return;
    Game.forget(id);
    this.jumpTo(Game.load(from.id), from.focus);
  }

  tell(...content) {
    this.notice = content.length ? [{ is: "Text", content }] : [];
    this.draw();
  }

  // The answer to a waiting tap would take the notice away.
  async tellAfterTaps(...content) {
    while (this.queue.length) await new Promise((resume) => setTimeout(resume, 50));
    this.tell(...content);
  }

  // Another tab has played on. Taps that were made on the older screen would be wrong there.
  catchUp() {
    if (!this.game?.isOutdated) return false;
    this.jumpTo(Game.load(this.game.id));
    this.tell(this.reply.words.otherTab);
    return true;
  }

  keep() {
    const { game, focus, queue, typed, colour } = this;
    inTab.set("session", { id: game?.id, revision: game?.revision, focus, typed, colour, queue: queue.filter((each) => !isRedraw(each)) });
  }

  draw(options) {
    const { game, reply, colour, focus, trouble } = this;
    const notice = trouble ? [{ is: "Text", content: [trouble], style: "alarm" }] : this.notice;
    const mine = { inGame: Boolean(game), canUndo: game?.can(-1), canRedo: game?.can(1), dialogName: focus.dialog };
    draw({ ...reply, ...mine, notice, colour, typed: this.typed }, options);
    for (const waiting of this.queue) echo(waiting);
    this.markBusy();
  }

  markBusy() {
    document.querySelector("main").ariaBusy = this.queue.length > 0;
    document.body.ariaBusy = Boolean(this.queue.length || this.solve);
  }

  request(tap) {
    const when = new Intl.DateTimeFormat(settings.lang, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });
    const needsRecent = !this.game || tap?.op === "new";
    const recent = needsRecent ? Game.recent().map(({ id, time, summary }) => ({ ...summary, id, when: when.format(time) })) : [];
    return { ...settings, state: this.game?.state, focus: this.focus, recent, photos: confirmedPhotos(tap, this.focus), tap };
  }

  onTrouble = (why) => {
    this.trouble = this.reply.words[why];
    this.draw();
  };

  async work() {
    this.markBusy();
    if (this.isWorking) return;
    this.isWorking = true;
    try {
      while (this.queue.length) if (!this.catchUp()) await this.takeNextTap();
    } finally {
      this.isWorking = false;
    }
  }

  async takeNextTap() {
    const { queue, game } = this;
    let tap = queue[0];
    const isUndo = tap.op in UNDO_STEPS;
    if (isUndo && game) {
      game.go(UNDO_STEPS[tap.op]);
      game.save();
      Object.assign(this, { focus: {}, notice: [] });
      tap = queue[0] = JUMP;
      this.keep();
    }
    const reply = await ask("screen", this.request(isRedraw(tap) ? undefined : tap), { onTrouble: this.onTrouble });
    this.trouble = null;
    if (queue !== this.queue || this.catchUp()) return;
    queue.shift();
    if (reply.error) this.fail(reply.error, tap);
    else this.accept(reply, tap, isUndo);
    this.keep();
  }

  fail({ message }, tap) {
    // A game that the server cannot take at all stays kept, and the user is not stranded in it.
    if (isRedraw(tap) && this.game) this.jumpTo(null);
    this.tell(message);
  }

  accept(reply, tap, isUndo) {
    const hasMoved = isUndo || !same(reply.state, this.game?.state) || reply.focus.step !== this.focus.step;
    if (!isRedraw(tap)) this.notice = reply.notice;
    if (tap.fields && !reply.refused && !reply.dialog && tap.op !== "dialog") {
      for (const name of Object.keys(tap.fields)) delete this.typed[name];
    }
    if (["photo-use", "photo-catch-up"].includes(tap.op) && !reply.refused) confirmPhoto(this.focus.photo);
    if (reply.state) this.store(reply, tap);
    choose("preferences", reply.preferences);
    if (!same(reply.words, this.reply.words)) inBrowser.set("words", reply.words);
    Object.assign(this, { reply, focus: reply.focus });
    this.askForAnswer();
    this.draw({ moved: hasMoved });
  }

  store({ state, summary, isNew, isAside, isMidway }, tap) {
    const { notice } = this;
    if (isNew) this.show(isAside ? this.game.aside(state, { view: this.focus.view }) : new Game({ steps: [{ state }] }));
    this.notice = notice;
    const { game } = this;
    const isChange = isNew || (!isRedraw(tap) && !same(state, game.state));
    if (!isChange && same(state, game.state) && same(summary, game.summary)) return;
    if (isChange && !isNew) game.push(state, isMidway);
    else game.steps[game.at].state = state;
    game.summary = summary;
    if (!game.save({ isChange })) this.notice = [{ is: "Text", content: [this.reply.words.unsaved], style: "alarm" }];
  }

  // A solve runs beside the taps. It is hung up on as soon as the screen no longer wants it.
  async askForAnswer() {
    const { wanted } = this.reply;
    if (wanted === this.solve?.wanted) return;
    this.solve?.controller.abort();
    this.solve = wanted ? { wanted, controller: new AbortController() } : null;
    if (!this.solve) return;
    const { solve, reply: asked } = this;
    const reply = await ask("answer", this.request(), { signal: solve.controller.signal, onTrouble: this.onTrouble });
    if (solve !== this.solve) return;
    Object.assign(this, { solve: null, trouble: null });
    if (reply.error) return this.tell(reply.error.message);
    // After a tap, the result is at hand for the newer screen.
    if (asked !== this.reply || this.queue.length) return this.redraw();
    // The computer's move comes this way. It joins the step of the user's own, so that Undo takes back both.
    const moved = Boolean(reply.state) && !same(reply.state, this.game.state);
    if (moved && this.catchUp()) return;
    if (moved) this.store(reply, REDRAW);
    this.reply = reply;
    this.askForAnswer();
    this.draw({ moved });
  }
}
