// Starts the page, and does the few things that only a browser can. The server decides all that concerns a game.
import { backup, bringBack, gamesIn, isBackup } from "./backup.js";
import { byId } from "./dom.js";
import { Game } from "./games.js";
import { listenToBack } from "./history.js";
import { listenToKeys } from "./keyboard.js";
import { linkIn } from "./links.js";
import { askForPhoto, listenToCamera } from "./photo.js";
import { takeOverOldGames } from "./released.js";
import { ask, connect } from "./server.js";
import { Session } from "./session.js";
import { applySettings, choose } from "./settings.js";
import { listenToDrags, listenToTaps } from "./touch.js";

takeOverOldGames();
applySettings();
const session = new Session();

function setting(name) {
  return (value) => {
    choose(name, value);
    session.redraw();
  };
}

const LOCAL = {
  undo: () => session.game?.can(-1) && session.tap({ op: "undo" }),
  redo: () => (session.game?.can(1) ? session.tap({ op: "redo" }) : session.tell(session.reply.words.noRedo)),
  home: () => session.jumpTo(null),
  resume: (id) => session.jumpTo(Game.load(id)),
  back: () => session.leaveAside(),
  language: setting("lang"),
  theme: setting("theme"),
  dismiss: () => session.tell(),
  file: () => byId("file").click(),
  photo: (kind) => askForPhoto("camera", kind),
  gallery: (kind) => askForPhoto("gallery", kind),

  forget(id) {
    Game.forget(id);
    session.jumpTo(null);
  },

  colour(letter) {
    session.colour = letter;
    session.keep();
    session.draw();
  },

  download(_, { text }) {
    saveFile(`${session.game.state.game}.txt`, "text/plain", text);
  },

  backup: () => saveFile(`tilesense-${new Date().toLocaleDateString("sv")}.json`, "application/json", backup()),

  // On a phone the page is plain HTTP, where browsers offer only the older way to copy.
  async copy(name) {
    const box = fields().find((each) => each.name === name);
    box.select();
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(box.value);
    session.tell(session.reply.words.copied);
  },
};

function saveFile(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function restore(file) {
  const games = await gamesIn(file);
  // One game that the first screen cannot list would hide all the others.
  const listed = games && (await ask("screen", { recent: games.map(({ summary }) => summary) }, { onTrouble: session.onTrouble }));
  if (!listed || listed.error) return session.tell(session.reply.words.damagedBackup);
  const hasRoom = games.map(bringBack).every(Boolean);
  session.jumpTo(null);
  return session.tell(session.reply.words[hasRoom ? "broughtBack" : "noRoom"]);
}

const fields = () => [...byId("dialog").querySelectorAll("input, textarea")];

function act(tap, element) {
  if (tap.off) return session.tell(...tap.off);
  if (tap.local && tap.isRepeat && !["undo", "redo"].includes(tap.op)) return;
  if (tap.local) return LOCAL[tap.op](tap.name, tap);
  const typed = fields().filter((each) => !each.readOnly).map(({ name, value }) => [name, value]);
  return session.tap(typed.length ? { ...tap, fields: Object.fromEntries(typed) } : tap, element);
}

// The token is in a cookie by now. Neither it nor a link's text should linger in the address.
function followLink() {
  const link = linkIn(location.hash);
  history.replaceState(history.state, "", location.pathname);
  if (link) session.send({ op: "link", name: link.name, fields: { text: link.text } });
}

function closeOne() {
  if (session.reply.dialog) session.send({ op: "dialog" });
  else if (session.game?.from) session.leaveAside();
  else session.jumpTo(null);
}

listenToBack(closeOne);
listenToTaps(act);
listenToDrags(act);
listenToCamera(session);
listenToKeys({ undo: LOCAL.undo, redo: LOCAL.redo, enter: act });
addEventListener("storage", () => session.catchUp());
addEventListener("hashchange", followLink);

byId("dialog").addEventListener("cancel", (event) => {
  event.preventDefault();
  act({ op: "dialog" });
});

// Android's Back button may close a dialog without asking.
byId("dialog").addEventListener("close", ({ target }) => {
  if (session.reply.dialog && !target.open) session.send({ op: "dialog" });
});

byId("dialog").addEventListener("input", ({ target }) => session.type(target.name, { over: target.dataset.over, value: target.value }));

byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  target.value = "";
  if (await isBackup(file)) return restore(file);
  const reply = await ask("decode", file, { onTrouble: session.onTrouble });
  if (reply.error) return session.tellError(reply.error);
  // The text is shown first, since only the user knows whether it is a puzzle whose answer must stay hidden.
  session.type("file", { over: "", value: reply.text });
  session.send({ op: "dialog", name: "file" });
});

connect(session);
session.redraw();
followLink();
