// A Rummikub tile shows its colour as ink, a shape and a letter, and every tile says it to a screen reader.
import { arrowGrid, h } from "./dom.js";

const SUITS = {
  k: ["black", "■"], b: ["blue", "●"], o: ["orange", "▲"], r: ["red", "◆"],
  g: ["green", "▼"], p: ["purple", "★"], c: ["cyan", "✚"], m: ["magenta", "✖"],
};
const MARKS = { played: "from the rack", moved: "moved", blamed: "to blame", advised: "advised" };

function tile(classes, spoken, face, { onclick, key, mark, chosen, spent, note } = {}) {
  const label = [spoken, note, MARKS[mark], spent && "used up"].filter(Boolean).join(", ");
  const attributes = { class: [...classes, mark], "aria-label": label };
  if (!onclick) return h("span.tile", { ...attributes, role: "img" }, face);
  return h("button.tile", {
    ...attributes, "data-key": key, "aria-pressed": chosen, "aria-disabled": spent || null,
    onclick: () => spent || onclick(),
  }, face);
}

function spokenRummikub(name) {
  if (name[0] !== "j") return `${SUITS[name[0]][0]} ${name.slice(1)}`;
  return name === "j" ? "joker" : `joker as ${spokenRummikub(name.slice(2))}`;
}

export function rummikubTile(name, options) {
  const face = name[0] === "j"
    ? [h("b", {}, "J"), h("small", {}, name.slice(1) || "joker")]
    : [h("b", {}, name.slice(1)), h("small", {}, SUITS[name[0]][1] + name[0])];
  return tile([`ink-${name[0]}`], spokenRummikub(name), face, options);
}

export function davinciTile(name, options) {
  const colour = { b: "black", w: "white" }[name[0]];
  const value = colour ? name.slice(1) : name;
  const spoken = `${colour ?? "unknown colour"} ${{ "?": "hidden", "-": "dash" }[value] ?? value}`;
  const face = [h("b", {}, value === "-" ? "–" : value), h("small", {}, options?.caption ?? (colour ? name[0] : ""))];
  return tile([colour ?? "grey"], spoken, face, options);
}

export const palette = (draw, rows, isFree, onTap) =>
  arrowGrid("Tiles to tap", rows.map((row) => row.map((name) =>
    draw(name, { key: `palette ${name}`, spent: !isFree(name), onclick: () => onTap(name) }))));

export const meld = (tiles, attributes = {}) => h("div.meld", { role: "group", ...attributes }, tiles);
