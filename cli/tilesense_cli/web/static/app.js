// The frame around both games: tabs, tools, the notation box and errors.
import * as davinci from "./davinci.js";
import { button, fill, h, keepingFocus, segments, toggle, why } from "./dom.js";
import { recall, remember } from "./history.js";
import { Puzzles } from "./puzzles.js";
import * as rummikub from "./rummikub.js";
import { ask } from "./server.js";
import { Session } from "./session.js";

const GAMES = { rummikub, davinci };
const byId = (id) => document.getElementById(id);
const textBox = byId("text");

const app = {
  tab: recall("tab", "rummikub"),
  drawer: null,
  examples: {},

  draw() {
    const s = sessions[app.tab];
    keepingFocus(() => {
      fill("tabs", segments("Game", { rummikub: "Rummikub", davinci: "Da Vinci", puzzles: "Puzzles" }, app.tab, app.show));
      if (s) drawGame(s, GAMES[s.game]);
      else drawPuzzle();
    });
    app.busy();
    document.documentElement.style.setProperty("--dock", `${byId("dock").offsetHeight + 12}px`);
    if (s?.ui.reveal) document.querySelector(s.ui.reveal)?.scrollIntoView({ block: "nearest" });
    if (s && !s.pending) s.ui.reveal = null;
  },

  busy() {
    const s = sessions[app.tab];
    document.querySelector("main").ariaBusy = Boolean(s ? s.pending || s.solving : puzzles.pending);
  },

  show(tab) {
    Object.assign(app, { tab, drawer: null });
    remember("tab", tab);
    const s = sessions[tab];
    if (s && !s.view) s.inTurn(() => s.read());
    if (!s && !puzzles.state.puzzle) puzzles.fetch();
    app.draw();
  },

  // Text of the other game goes to that game's tab, and this one gets its own back.
  handOver(from, game) {
    const { text } = from.history;
    from.history.go(-1);
    from.view = null;
    sessions[game].history.push(text);
    Object.assign(sessions[game], { view: null, ui: {} });
    app.show(game);
  },
};
const sessions = Object.fromEntries(Object.entries(GAMES).map(([name, game]) => [name, new Session(name, game.blank, app)]));
const puzzles = new Puzzles(app);

function setText(label, text, legend, spoken) {
  if (textBox.value !== text) textBox.value = text;
  byId("text-label").textContent = label;
  byId("legend").textContent = legend;
  if (byId("spoken").textContent !== spoken) byId("spoken").textContent = spoken;
}

function drawGame(s, game) {
  const drawn = s.board && s.view;
  const openDrawer = (name) => button(name, () => {
    app.drawer = app.drawer === name ? null : name;
    app.draw();
  }, { "aria-expanded": app.drawer === name });
  fill("tools",
    button("Undo", () => s.go(-1), { disabled: !s.history.can(-1) }),
    button("Redo", () => s.go(1), { disabled: !s.history.can(1) }),
    openDrawer("Examples"), openDrawer("Rules"), openDrawer("File"));
  fill("drawer", app.drawer && h("div.chips", {}, drawer(s)));
  byId("board").classList.toggle("stale", !s.view?.board);
  fill("board", drawn && game.board(s));
  fill("dock", problems(s), s.view?.note && h("p.faint", {}, s.view.note), drawn && game.dock(s));
  const headline = game.headline?.(s) ?? s.headline;
  fill("answer", h("h2", {}, headline || "No answer until the mistake is mended."), why(s, false), drawn && game.answer(s));
  const spoken = [...s.problems.map((problem) => problem.message), drawn && game.spoken(s), s.why?.conclusion];
  setText("Notation", s.history.text, game.legend, spoken.filter(Boolean).join(" "));
}

function drawPuzzle() {
  const { puzzle, answer } = puzzles.state;
  fill("tools", puzzles.tools());
  fill("drawer");
  byId("board").classList.remove("stale");
  fill("board", puzzle && puzzles.board());
  fill("dock", puzzle ? puzzles.dock() : h("p", {}, puzzles.headline));
  fill("answer", puzzle && puzzles.answer());
  const legend = puzzle?.game === "davinci" ? "Or type claims, such as ann.1=3." : "Or type the whole new table.";
  setText("Your answer", answer ?? "", legend, puzzles.headline);
}

function drawer(s) {
  const closing = (work) => () => {
    app.drawer = null;
    work();
    app.draw();
  };
  if (app.drawer === "Examples") {
    return Object.entries(app.examples[s.game] ?? {}).map(([name, text]) => button(name, closing(() => s.open(text, { folded: true }))));
  }
  if (app.drawer === "Rules") return s.board?.rules.map(({ name, label, on }) => toggle(label, on, () => s.tap({ op: "rule", name })));
  return [
    button("New game", closing(() => s.open(s.blank))),
    button("Open", closing(() => byId("file").click())),
    button("Download", closing(() => download(`${s.game}.txt`, s.history.text))),
  ];
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function problems(s) {
  const item = ({ message, line, about }) =>
    h("li", {}, line && button(`Line ${line}`, () => selectInText(line, about), { class: ["link"] }), message);
  return s.problems.length > 0 && h("ul.problems", {}, s.problems.map(item));
}

function selectInText(line, about) {
  const rows = textBox.value.split("\n");
  const start = rows.slice(0, line - 1).reduce((sum, row) => sum + row.length + 1, 0);
  const row = (rows[line - 1] ?? "").toLowerCase();
  const word = about.map((each) => each.toLowerCase()).find((each) => row.includes(each)) ?? row;
  textBox.focus();
  textBox.setSelectionRange(start + row.indexOf(word), start + row.indexOf(word) + word.length);
}

textBox.addEventListener("input", () => {
  if (sessions[app.tab]) sessions[app.tab].type(textBox.value);
  else puzzles.write({ answer: textBox.value });
  app.draw();
});

byId("file").addEventListener("change", async ({ target }) => {
  const s = sessions[app.tab];
  const reply = await ask("decode", target.files[0]);
  target.value = "";
  if (!reply.error) return s.open(reply.text.replace(/\r\n?/g, "\n"));
  s.view = { ...s.view, problems: reply.error.problems };
  return app.draw();
});

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "escape" && app.drawer) {
    app.drawer = null;
    app.draw();
  }
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("input, textarea")) return;
  event.preventDefault();
  sessions[app.tab]?.go(key === "y" || event.shiftKey ? 1 : -1);
});

const root = document.documentElement;
root.dataset.theme = recall("theme", "");
byId("theme").addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  remember("theme", root.dataset.theme);
});

// The token is in a cookie by now, and should not linger in the address bar.
history.replaceState(null, "", location.pathname);
app.show(app.tab);
app.examples = await (await fetch("api/page/examples")).json();
app.draw();
