import { button, h, mainButton, percent, segments, toggle, why } from "./dom.js";
import { meld, palette, rummikubTile } from "./tiles.js";

export const blank = "game: rummikub\nrack:\n";
export const legend = "k is black, b is blue, o is orange, r is red and j is a joker. r4-8 is a run.";

const MODES = { rack: "Rack", table: "Table", opponent: "Opponent", draw: "Draw" };
const modeOf = (s) => s.ui.mode ?? "rack";
const stepOf = (s) => s.result?.frames[s.ui.step ?? -1];

// Right after the user's own move, "draw a tile" would read as an order.
export const headline = (s) =>
  (modeOf(s) === "opponent" && s.result?.played.length === 0 ? "No play yet for your next turn." : s.headline);

export const shelf = (title, ...content) => h(`div.shelf.${title.split(" ")[0].toLowerCase()}`,
  { role: "group", "aria-label": title }, h("h2", {}, title), h("div.tiles", {}, content));

const markedMeld = (tiles, marks) => meld(tiles.map((name, at) => rummikubTile(name, { mark: marks[at] })));

export function board(s) {
  const frame = stepOf(s);
  const { loose, rack } = frame ?? s.board;
  const table = frame
    ? frame.table.map((each) => markedMeld(each.tiles, each.marks))
    : s.board.table.map((each, index) => tableMeld(s, each, index));
  return [
    s.board.standing.length > 0 && h("p.faint.standing", {}, s.board.standing.join(" ")),
    shelf("Rack", rack.map((name, at) => (frame ? rummikubTile(name) : rackTile(s, name, at)))),
    s.ui.chosen?.length === 1 && why(s, true),
    shelf("Table", table.length ? table : h("p.faint", {}, "No melds yet.")),
    s.result?.guess && h("p.faint", {}, s.result.guess),
    loose.length > 0 && shelf("Loose", loose.map((name) => rummikubTile(name, { mark: s.blames(name) && "blamed" }))),
  ];
}

function tableMeld(s, { tiles, name, unfinished }, index) {
  const open = modeOf(s) === "table" && s.ui.open === index;
  const onTap = (at) => (open
    ? s.tap({ op: "untable", index, at }, (view) => { s.ui.open = view.open; })
    : s.set({ mode: "table", open: index, folded: false, chosen: [] }));
  return meld(tiles.map((tile, at) => rummikubTile(tile, {
    key: `table ${index} ${at}`, mark: s.blames(tile) && "blamed", note: open && "tap to remove", onclick: () => onTap(at),
  })), {
    class: [open && "open", unfinished && "unfinished", !unfinished && s.blames(name) && "blamed"],
    "aria-label": unfinished ? "Unfinished meld" : s.blames(name) ? "Meld to blame" : "Meld",
  });
}

function rackTile(s, name, at) {
  const count = (tiles) => tiles.filter((tile) => tile === name).length;
  const played = count(s.board.rack.slice(0, at)) < count(s.result?.played ?? []);
  const chosen = s.ui.chosen ?? [];
  return rummikubTile(name, {
    key: `rack ${at}`, chosen: chosen.includes(at), mark: s.blames(name) ? "blamed" : played && "played",
    onclick: () => {
      s.set({ chosen: chosen.includes(at) ? chosen.filter((each) => each !== at) : [...chosen, at] });
      if (s.view.ready && !chosen.includes(at)) s.explain(name);
    },
  });
}

export function dock(s) {
  const frame = stepOf(s);
  if (frame) return walk(s);
  const mode = modeOf(s);
  const { folded } = s.ui;
  const waiting = mode === "opponent" ? s.ui.tiles ?? [] : [];
  const isFree = (name) => (s.board.left[name] ?? 0) > waiting.filter((tile) => tile === name).length;
  const onTap = (name) => {
    if (mode === "opponent") s.set({ tiles: [...waiting, name] });
    else if (mode === "draw") s.tap({ op: "draw", tiles: [name] }, () => { s.ui = { mode: "opponent" }; });
    else s.tap(() => ({ op: mode, tiles: [name], index: s.ui.open }), (view) => {
      const reveal = mode === "rack" ? ".rack .tile" : view.open === null ? ".table .meld:last-child" : ".meld.open";
      Object.assign(s.ui, { open: view.open, chosen: [], reveal });
    });
  };
  return [
    s.headline && h("div.bar", {}, h("strong", {}, headline(s)), waiting.length === 0 && verdictButtons(s)),
    h("div.bar", {},
      segments("Where a tapped tile goes", MODES, mode, (next) => s.set({ mode: next, open: null, chosen: [], folded: false })),
      button(folded ? "▴" : "▾", () => s.set({ folded: !folded }),
        { class: ["fold"], "data-key": "fold", "aria-label": `${folded ? "Show" : "Hide"} the palette` })),
    h("div.entry", { class: [folded && "folded"] },
      palette(rummikubTile, s.board.palette, isFree, onTap),
      !s.ui.chosen?.length && h("div.bar", {}, modeButtons(s, mode, waiting),
        rummikubTile("j", { key: "palette j", spent: !isFree("j"), onclick: () => onTap("j") }))),
    s.ui.chosen?.length > 0 && h("div.bar", {}, chosenButtons(s)),
  ];
}

const played = (s) => () => { s.ui = { mode: "opponent" }; };

const applyButton = (s, { played: tiles, table: melds }) =>
  mainButton("Apply", () => s.pending || s.tap({ op: "apply", tiles, melds }, played(s)));

function verdictButtons(s) {
  if (!s.result) return null;
  if (s.result.played.length) return [button("Steps", () => toStep(s, 0)), applyButton(s, s.result)];
  return modeOf(s) !== "draw" && mainButton("I draw", () => s.set({ mode: "draw", folded: false }));
}

function chosenButtons(s) {
  const tiles = s.ui.chosen.map((at) => s.board.rack[at]);
  return [
    h("span.faint", {}, tiles.join(" ")),
    button("Remove", () => s.tap({ op: "unrack", tiles }, () => { s.ui.chosen = []; })),
    button("Play these", () => s.tap({ op: "play", tiles }, played(s))),
  ];
}

function modeButtons(s, mode, waiting) {
  const hint = (words) => h("span.faint", {}, words);
  if (mode === "rack") return [hint("Tap your tiles."), toggle("I have opened", s.board.opened, () => s.tap({ op: "opened" }))];
  if (mode === "draw") return hint("Tap the tile that you drew.");
  if (mode === "table") {
    if (!s.board.table[s.ui.open ?? -1]) return hint("Tap the two ends of a run, or each tile of a group.");
    return [
      hint(""),
      button("Remove meld", () => s.tap({ op: "untable", index: s.ui.open }, () => { s.ui.open = null; })),
      button("Next meld", () => s.inTurn(() => { s.ui.open = null; })),
    ];
  }
  if (!waiting.length) return hint("Tap only their new tiles. Their draws need no entry.");
  const without = (at) => waiting.filter((_, other) => other !== at);
  return [
    h("div.tiles.small", {}, waiting.map((name, at) => rummikubTile(name, {
      key: `new ${at}`, mark: s.blames(name) && "blamed", note: "tap to remove", onclick: () => s.set({ tiles: without(at) }),
    }))),
    s.board.opponents.map((name, _, all) => mainButton(all.length > 1 ? `${name} played` : "Done",
      () => s.pending || s.tap({ op: "play", name, tiles: waiting }, played(s)))),
  ];
}

const toStep = (s, step) => s.set({ step, reveal: ".table .played, .table .moved" });

function walk(s) {
  const { steps } = s.result;
  const at = s.ui.step;
  return [
    h("p.step", {}, h("strong", {}, `Step ${at + 1} of ${steps.length}. `), steps[at]),
    h("div.bar", {},
      button("Close", () => s.set({ step: null })),
      h("span.gap"),
      button("Back", () => toStep(s, at - 1), { disabled: at === 0 }),
      at + 1 < steps.length ? mainButton("Next", () => toStep(s, at + 1)) : applyButton(s, s.result)),
  ];
}

export const spoken = (s) => (stepOf(s) ? s.result.steps[s.ui.step] : headline(s));

export function answer(s) {
  const { result, options } = s;
  const change = (changes) => () => {
    Object.assign(options, changes);
    s.solve();
    s.set({});
  };
  const changed = result?.table.map((tiles, at) => result.marks[at].some(Boolean) && markedMeld(tiles, result.marks[at]));
  const other = result?.without_joker?.played;
  return [
    result?.steps.length > 0 && [
      h("div.tiles.small.melds", {}, changed),
      h("p.faint", {}, "A thick border: from your rack. A dashed border: moved on the table."),
      h("ol", {}, result.steps.map((step, at) => h("li", { "aria-current": at === s.ui.step ? "step" : null }, step))),
    ],
    other && h("p", {}, `This spends a joker. Without it, you ${other.length ? `can play ${other.join(" ")}` : "would draw"}.`),
    result?.outs && outs(result.outs),
    result?.opened_assumed && h("p.faint", {}, `Assumed that you have ${result.opened ? "" : "not "}opened.`),
    h("div.chips", {},
      toggle("Most points", options.goal === "points", change({ goal: options.goal === "points" ? "tiles" : "points" })),
      toggle("Hold jokers", options.hold_jokers, change({ hold_jokers: !options.hold_jokers }))),
  ];
}

function outs({ tiles, copies, unseen, chance }) {
  if (!tiles.length) return h("p", {}, "No single draw would help with the table as it stands.");
  const kinds = { out: "To go out", opening: "To open", play: "To play" };
  return [
    h("p", {}, `Outs: ${copies} of the ${unseen} unseen tiles, a chance of ${percent(chance)}.`),
    Object.entries(kinds).map(([kind, title]) => {
      const found = tiles.filter((out) => out.allows === kind);
      return found.length > 0 && [h("h3", {}, title), h("div.tiles.small", {}, found.map((out) => rummikubTile(out.tile)))];
    }),
  ];
}
