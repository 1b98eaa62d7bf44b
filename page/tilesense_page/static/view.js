// Puts a screen on the page.
import { build, byId, h, patch } from "./dom.js";
import { keepFocus, setTabStops } from "./keyboard.js";
import { withMotion } from "./motion.js";
import { tile } from "./tiles.js";
import { drawAll, local, rich } from "./widgets.js";

const button = (content, tap, more = {}) => ({ is: "Button", content: [content], tap, ...more });

let place = "";

// `shown` is the session's: the last reply, the notice, and what only the browser knows.
export function draw(shown, { moved = false } = {}) {
  const { screen = {}, dialog, words } = shown;
  const all = (widgets) => drawAll(widgets, shown);
  document.body.classList.toggle("at-home", !shown.inGame);
  keepFocus(() => {
    patch(byId("seats"), all([button("☰", { op: "dialog", name: "menu" }, { style: "quiet menu", label: words.menu })]),
      h("div", { class: "seats" }, all(screen.seats)));
    patch(byId("last"), h("div", {}, all(screen.last)), shown.inGame && all(undoAndRedo(shown)));
    const isElsewhere = (screen.place ?? "") !== place;
    place = screen.place ?? "";
    patch(byId("notice"), !dialog && notice(shown));
    withMotion(moved && !isElsewhere, () => {
      for (const part of ["board", "rack", "say", "keys", "actions"]) patch(byId(part), all(screen[part]));
      if (isElsewhere) byId("board").scrollTop = 0;
      if (moved) reveal();
      if (shown.notice.length) byId("board").querySelector(".flawed")?.scrollIntoView({ block: "nearest" });
    });
    drawDialog(shown);
  });
  setTabStops();
  for (const area of [byId("board"), byId("rack")]) area.classList.toggle("scrolls", area.scrollHeight > area.clientHeight);
  document.body.classList.toggle("with-photo", Boolean(document.querySelector(".checking")));
  document.body.classList.toggle("with-news", Boolean(document.querySelector("#say .news")));
}

const aim = ({ op, name, pile, at }) => JSON.stringify([op, name, pile, at]);

export function isOffered(tap) {
  const within = byId("dialog").hasAttribute("open") ? byId("dialog") : document;
  return [...within.querySelectorAll("[data-tap]")].some((each) => aim(each.does) === aim(tap));
}

function undoAndRedo({ words, canUndo, canRedo }) {
  return [
    button("↷", local("redo"), { style: canRedo ? "quiet" : "quiet away", label: words.redo }),
    button(words.undo, local("undo"), { style: "undo", off: canUndo ? undefined : [words.noUndo] }),
  ];
}

function notice(shown) {
  if (!shown.notice.length) return null;
  const close = button("✕", local("dismiss"), { style: "quiet", label: shown.words.close });
  return h("div", { key: "notice", class: "notice", role: "alert" }, h("div", {}, drawAll(shown.notice, shown)), drawAll([close]));
}

function drawDialog(shown) {
  const { dialog, words } = shown;
  const element = byId("dialog");
  if (!dialog) {
    element.close?.();
    element.removeAttribute("open");
    patch(element);
    return;
  }
  const close = button("✕", { op: "dialog" }, { style: "quiet", label: words.close });
  patch(element,
    h("div", { key: "head", class: "dialog-head" }, h("h2", { id: "dialog-title" }, rich(dialog.title)), drawAll([close])),
    notice(shown),
    h("div", { key: shown.dialogName, class: "dialog-body" }, drawAll(dialog.children, shown)));
  // Before Safari 15.4 a dialog is a plain element, which the style sheet lays over the page.
  if (!element.showModal) element.setAttribute("open", "plain");
  else if (!element.open) element.showModal();
}

function reveal() {
  const board = byId("board");
  const target = board.querySelector(".open[data-reveal]") ?? [...board.querySelectorAll("[data-reveal]")].pop();
  target?.scrollIntoView({ block: "nearest" });
  byId("say").scrollTop = 0;
}

// A tap shows at once. The server's screen then takes the place of this.
export function echo(tap, element) {
  if (element) element.stamp = null;
  element?.classList.add("sent");
  if (tap.op === "pick" && tap.quick && element) element.setAttribute("aria-pressed", !element.matches("[aria-pressed=true]"));
  const open = document.querySelector("main .open");
  if (tap.op !== "key" || document.querySelector("main .tile[aria-pressed=true]")) return;
  const look = byId("keys").querySelector(".davinci") ? "davinci" : "rummikub";
  const home = tap.quick ? open : byId("rack").firstElementChild;
  home?.insertBefore(build(tile({ name: tap.name, look, marks: ["echo"] })), home.querySelector(".slot"));
}
