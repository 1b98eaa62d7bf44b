// This tab's game. Taps go to the server one at a time, each with the state that the one before it left.
import { Game } from "./games.js";
import { keepHistory } from "./history.js";
import { confirmedPhotos, confirmPhoto } from "./photo.js";
import { ask } from "./server.js";
import { choose, settings } from "./settings.js";
import { inBrowser, inTab } from "./storage.js";
import { draw, echo, isOffered } from "./view.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const UNDO_STEPS = { undo: -1, redo: 1 };
// Both only fetch the screen. After a jump to another state, the one on show is wrong, and takes no tap until then.
const REDRAW = { op: "redraw", quick: true };
const JUMP = { op: "redraw" };
const isRedraw = (tap) => tap.op === REDRAW.op;
const said = (content, style) => [{ is: "Text", content, style }];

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
    this.hasMovedOn = false;
  }

  // A tap is early if one before it may still change the controls.
  tap(tap, element) {
    const isEarly = this.queue.some((each) => !each.quick);
    if (!isEarly) echo(tap, element);
    this.send(isEarly ? { ...tap, isEarly } : tap);
  }

  // A second tap on the same control, or an early one, would record a move for the wrong turn once the game has moved on.
  isStray(tap) {
    return (tap.isRepeat || tap.isEarly) && !(tap.op in UNDO_STEPS) && (this.hasMovedOn || !isOffered(tap));
  }

  // A notice stays until a tap that was made with it in sight.
  send(tap) {
    if (!isRedraw(tap) && !tap.isRepeat) this.notice = [];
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
    Object.assign(this, { game, focus, queue: [], notice: [], hasMovedOn: true });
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
    this.notice = content.length ? said(content) : [];
    this.draw();
  }

  // These errors arise before the reader's language is known.
  tellError({ message, problems }) { this.tell(this.reply.words[problems?.[0].code] ?? message); }

  // Text that is typed and not yet used belongs to the game in which it was typed.
  type(name, draft) {
    this.typed[name] = { ...draft, game: this.game?.id };
    this.keep();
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
    const notice = trouble ? said([trouble], "alarm") : this.notice;
    const mine = { inGame: Boolean(game), canUndo: game?.can(-1), canRedo: game?.can(1), dialogName: focus.dialog };
    const typed = Object.fromEntries(Object.entries(this.typed).filter(([, draft]) => !draft.game || draft.game === game?.id));
    draw({ ...reply, ...mine, notice, colour, typed }, options);
    for (const waiting of this.queue) if (!waiting.isEarly) echo(waiting);
    keepHistory([game, game?.from, reply.dialog].filter(Boolean).length);
    this.markBusy();
  }

  markBusy() {
    document.querySelector("main").setAttribute("aria-busy", this.queue.length > 0);
    document.body.setAttribute("aria-busy", Boolean(this.queue.length || this.solve));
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
    if (this.isStray(tap)) return this.passOver(tap);
    const isUndo = tap.op in UNDO_STEPS;
    if (isUndo && game) {
      game.go(UNDO_STEPS[tap.op]);
      game.save();
      Object.assign(this, { focus: {}, hasMovedOn: true });
      tap = queue[0] = JUMP;
      this.keep();
    }
    const reply = await ask("screen", this.request(isRedraw(tap) ? undefined : tap), { onTrouble: this.onTrouble });
    this.trouble = null;
    if (queue !== this.queue || this.catchUp()) return;
    queue.shift();
    const kept = tap.op === "link" && reply.isNew && Game.recent().find(({ summary }) => summary.fingerprint === reply.summary.fingerprint);
    if (reply.error) this.fail(reply.error, tap);
    else if (kept) this.jumpTo(Game.load(kept.id));
    else this.accept(reply, tap, isUndo);
    this.keep();
  }

  passOver(tap) {
    this.queue.shift();
    this.keep();
    if (!tap.isRepeat) this.notice = [...this.notice, ...said([this.reply.words.tooEarly])];
    this.draw();
  }

  fail(error, tap) {
    // A game that the server cannot take at all stays kept, and the user is not stranded in it.
    if (isRedraw(tap) && this.game) this.jumpTo(null);
    this.tellError(error);
  }

  accept(reply, tap, isUndo) {
    const hasMoved = isUndo || !same(reply.state, this.game?.state) || reply.focus.step !== this.focus.step;
    if (!isRedraw(tap)) this.hasMovedOn = !tap.quick && reply.state?.text !== this.game?.state.text;
    if (tap.fields && !reply.refused && !reply.dialog && tap.op !== "dialog") {
      for (const name of Object.keys(tap.fields)) delete this.typed[name];
    }
    if (["photo-use", "photo-catch-up"].includes(tap.op) && !reply.refused) confirmPhoto(this.focus.photo);
    if (reply.isNew) this.begin(reply);
    if (reply.notice.length) this.notice = reply.notice;
    if (reply.state) this.store(reply, tap);
    choose("preferences", reply.preferences);
    if (!same(reply.words, this.reply.words)) inBrowser.set("words", reply.words);
    Object.assign(this, { reply, focus: reply.focus });
    this.askForAnswer();
    this.draw({ moved: hasMoved });
  }

  begin({ state, isAside }) {
    this.show(isAside ? this.game.aside(state, { view: this.focus.view }) : new Game({ steps: [{ state }] }));
  }

  store({ state, summary, isNew, isMidway }, tap) {
    const { game } = this;
    const isChange = isNew || (!isRedraw(tap) && !same(state, game.state));
    if (!isChange && same(state, game.state) && same(summary, game.summary)) return;
    if (isChange && !isNew) game.push(state, isMidway);
    else game.steps[game.at].state = state;
    game.summary = summary;
    if (!game.save({ isChange })) this.notice = [...this.notice, ...said([this.reply.words.unsaved], "alarm")];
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
    if (reply.error) return this.tellError(reply.error);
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
