// Starts the page, and does the few things that only a browser can. The server decides all that concerns a game.
import { byId } from "./dom.js";
import { Game } from "./games.js";
import { listenToBack } from "./history.js";
import { listenToKeys } from "./keyboard.js";
import { askForPhoto, listenToCamera } from "./photo.js";
import { takeOverOldGames } from "./released.js";
import { ask } from "./server.js";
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
    const { game } = session.game.state;
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: `${game}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  // On a phone the page is plain HTTP, where browsers offer only the older way to copy.
  async copy(name) {
    const box = fields().find((each) => each.name === name);
    box.select();
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(box.value);
    session.tell(session.reply.words.copied);
  },
};

const fields = () => [...byId("dialog").querySelectorAll("input, textarea")];

function act(tap, element) {
  if (tap.off) return session.tell(...tap.off);
  if (tap.local && tap.isRepeat && !["undo", "redo"].includes(tap.op)) return;
  if (tap.local) return LOCAL[tap.op](tap.name, tap);
  const typed = fields().filter((each) => !each.readOnly).map(({ name, value }) => [name, value]);
  return session.tap(typed.length ? { ...tap, fields: Object.fromEntries(typed) } : tap, element);
}

// A shared link holds its text after the '#'. The token is in a cookie by now. Neither should linger in the address.
function followLink() {
  const [shared] = new URLSearchParams(location.hash.slice(1));
  history.replaceState(history.state, "", location.pathname);
  if (/^(position|puzzle)/.test(shared?.[0])) session.send({ op: "open", name: shared[0], isLink: true, fields: { paste: shared[1] } });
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
  const reply = await ask("decode", file, { onTrouble: session.onTrouble });
  target.value = "";
  if (reply.error) return session.tellError(reply.error);
  // The text is shown first, since only the user knows whether it is a puzzle whose answer must stay hidden.
  session.type("file", { over: "", value: reply.text });
  session.send({ op: "dialog", name: "file" });
});

session.redraw();
followLink();
