import { arrowGrid, button, h, mainButton, percent, segments, toggle, why } from "./dom.js";
import { recall, remember } from "./history.js";
import { davinciTile, palette } from "./tiles.js";

export const blank = "game: davinci\nme:\nann:\n";
export const legend = "b is black and w is white. b? is hidden, and * marks a tile of yours that is face up. Lowest first.";

let mirrored = recall("mirrored", false);

function modeOf(s) {
  s.ui.mode ??= s.board.rows.every((row) => row.places.length) ? "play" : "setup";
  return s.ui.mode;
}
const promptOf = (s) => s.view.prompt ?? s.view.board?.prompt;
const rowOf = (s) => Math.min(s.ui.row ?? 0, s.board.rows.length - 1);

export function rows(board, drawPlace, drawName = (row) => h("h2", {}, row.name)) {
  return board.rows.map((row, index) => {
    const places = row.places.map((place, at) =>
      h("div.place", {}, h("span.count", { "aria-hidden": true }, at + 1), drawPlace(place, row, index, at)));
    const aside = row.aside && h("div.place.aside", {}, h("span.count", {}, "drawn"), davinciTile(row.aside, { note: "drawn" }));
    return h("div.shelf", { role: "group", "aria-label": `Row of ${row.name}`, class: [row.mine && "rack"] },
      drawName(row, index), h("div.tiles", {}, mirrored && !row.mine ? places.reverse() : places, aside));
  });
}

export const misses = (board) => board.misses.length > 0 && h("p.faint", {}, `Missed: ${board.misses.join(", ")}.`);

export function board(s) {
  const setup = modeOf(s) === "setup";
  const drawName = (row, index) => h("h2", {}, setup
    ? toggle(row.name, index === rowOf(s), () => s.set({ row: index, at: null }))
    : [row.name, row.in_turn && h("span.badge", {}, "in turn")]);
  const flip = () => {
    mirrored = !mirrored;
    remember("mirrored", mirrored);
    s.set({});
  };
  return [
    rows(s.board, (...place) => placeOf(s, setup, ...place), drawName).map((shelf, index) =>
      [shelf, s.board.rows[index].places.some(({ slot }) => slot === s.why?.what) && why(s, true)]),
    h("div.bar", {}, h("span.faint", {}, `${Math.max(s.board.bag, 0)} in the bag.`), toggle("Mirror opponents", mirrored, flip)),
    misses(s.board),
  ];
}

function placeOf(s, setup, { slot, tile, up }, row, index, at) {
  const advice = s.result?.advice;
  const advised = advice?.action === "guess" && advice.slot === slot && myTurn(s);
  const odds = s.result?.hidden.find((each) => each.slot === slot)?.odds;
  const chosen = setup ? rowOf(s) === index && s.ui.at === at : s.ui.slot === slot;
  const onclick = () => {
    if (setup) return s.set({ row: index, at: chosen ? null : at });
    s.set({ slot });
    if (odds) s.explain(slot);
    const { targets, entry } = s.view.prompt?.targets ? s.view.prompt : s.view.board?.prompt ?? {};
    return targets?.includes(slot) && s.tap({ op: "move", move: { ...entry, slot } });
  };
  return [
    davinciTile(tile, {
      key: slot, note: slot + (row.mine && up ? ", face up" : ""), chosen, onclick: setup || !up ? onclick : null,
      caption: row.mine && up ? "up" : undefined, mark: s.blames(slot) || s.blames(tile) ? "blamed" : advised && "advised",
    }),
    odds && h("ul.odds", { "aria-label": `Odds of ${slot}` }, Object.entries(odds).map(([name, chance]) =>
      h("li", { vars: { "--share": `${chance * 100}%` }, class: [advised && name.slice(1) === advice.value && "best"] },
        h("b", {}, tile[0] === name[0] ? name.slice(1) : name), " ", percent(chance)))),
  ];
}

const myTurn = (s) => !s.board.rows.some((row) => row.in_turn && !row.mine);

export function dock(s) {
  const mode = modeOf(s);
  const modes = segments("Mode", { setup: "Set up", play: "Play" }, mode, (next) => { s.ui = { mode: next }; s.set({}); });
  return mode === "setup" ? setupDock(s, modes) : playDock(s, modes);
}

function setupDock(s, modes) {
  const index = rowOf(s);
  const row = s.board.rows[index];
  const at = s.ui.at ?? null;
  const edit = (op, more) => s.tap({ op, index, at, mirrored, ...more }, () => { s.ui.at = null; });
  const onTap = (name) => edit("tile", { tiles: [name] });
  const hidden = ["b?", "w?", "?"].map((name) => davinciTile(name, { key: `palette ${name}`, onclick: () => onTap(name) }));
  const last = index + 1 === s.board.rows.length;
  const name = h("input", {
    value: row.name, "aria-label": "Player's name", "data-key": "name", maxlength: 40,
    onchange: (event) => edit("rename", { name: event.target.value }),
  });
  const hint = at !== null ? "Tap a tile to replace this one."
    : row.mine ? "Tap your tiles, in any order." : `Tap the tiles of ${row.name}, ${mirrored ? "highest" : "lowest"} first.`;
  return [
    h("div.bar", {}, h("strong", {}, hint),
      last
        ? mainButton("Start", () => s.set({ mode: "play", at: null }))
        : mainButton("Next row", () => s.set({ row: index + 1, at: null }))),
    h("div.bar", {}, modes, !row.mine && hidden),
    palette(davinciTile, s.board.palette, (tile) => tile in s.board.left, onTap),
    h("div.bar", {}, at !== null
      ? [h("span"), button("Turn over", () => edit("flip")), button("Remove tile", () => edit("remove"))]
      : [row.mine ? h("span") : [name, button("Remove", () => edit("leave"), { "aria-label": `Remove ${row.name}` })],
        button("Add player", () => s.tap({ op: "join" }, (view) => { s.ui.row = view.board.rows.length - 1; }))]),
  ];
}

function playDock(s, modes) {
  const prompt = promptOf(s);
  const advice = s.result?.advice;
  const send = (move) => s.pending || s.tap({ op: "move", move }, (view) => { if (!view.prompt) s.ui.slot = null; });
  const isAdvised = ({ player, verb, at }) => {
    if (player !== "me" || !advice) return false;
    if (!at) return verb === "stops" && advice.action === "stop";
    return verb === "stops" ? at === advice.stop_at : at === advice.miss_at || `me.${at}` === advice.if_miss_show;
  };
  const choose = ({ label, move }) => (isAdvised(move) ? mainButton : button)(label, () => send(move));
  const guess = (label, verb) => (advice.action === "guess" && verb === "hits" ? mainButton : button)(label,
    () => send({ ...prompt.entry, verb, slot: advice.slot, number: advice.value }),
    { "aria-label": `${advice.slot}=${advice.value} ${verb}` });
  const advises = prompt?.mine && advice;
  const cancel = () => s.tap({ op: "move", move: {} }, () => { s.ui.slot = null; s.view.prompt = null; });
  const leads = !prompt || (prompt.mine && !s.view.prompt?.numbers) || (advice?.draw && prompt.tiles && myTurn(s));
  return [
    h("div.bar", {}, h("strong", {}, leads ? s.headline : prompt.question), s.view.prompt && button("Cancel", cancel)),
    prompt && h("div.choices", {},
      advises && [guess(`${advice.slot}=${advice.value} hit`, "hits"), guess("Missed", "misses")], prompt.choices.map(choose)),
    prompt?.numbers && arrowGrid("Numbers", halves(prompt.numbers.map(choose))),
    prompt?.tiles && palette(davinciTile, s.board.palette, (tile) => tile in prompt.tiles, (tile) => send(prompt.tiles[tile])),
    h("div.bar", {}, h("span.faint", {}, leads && prompt?.question), modes),
  ];
}

const halves = (items) => [items.slice(0, Math.ceil(items.length / 2)), items.slice(Math.ceil(items.length / 2))];

export const spoken = (s) => (modeOf(s) === "play" && promptOf(s) && !promptOf(s).mine ? promptOf(s).question : s.headline);

export function answer(s) {
  if (!s.result) return null;
  const { advice, layouts } = s.result;
  const counted = `${layouts.toLocaleString("en")} layout${layouts === 1 ? "" : "s"}`;
  const shares = (odds) => Object.entries(odds).map(([name, chance]) => `${name} ${percent(chance)}`).join(", ");
  const likeliest = (odds) => Object.fromEntries(Object.entries(odds).sort((a, b) => b[1] - a[1]).slice(0, 3));
  return [
    advice && !myTurn(s) && h("p.faint", {}, "That is the advice if your turn came now."),
    advice && h("p", {}, advice.reason),
    advice?.win && h("p.faint", {}, "The chance to win is an estimate, against opponents who name the likeliest tile."),
    advice?.action === "guess" && advice.after_hit && h("p", {}, `If it hits, ${advice.after_hit === "stop" ? "stop" : "guess again"}.`),
    h("p.faint", {}, `The odds under the tiles are exact, over ${counted}. Tap a hidden tile to see why.`),
    advice?.read_odds && [
      h("h3", {}, "Reading their guesses (an estimate)"),
      h("ul.plain", {}, Object.entries(advice.read_odds).map(([slot, odds]) => h("li", {}, h("b", {}, slot), `: ${shares(likeliest(odds))}`))),
    ],
    advice?.exposure && [h("h3", {}, "The odds that opponents give your tiles"), h("p", {}, shares(advice.exposure))],
  ];
}
