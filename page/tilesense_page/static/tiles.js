// A tile's face. Rummikub's colours also differ in the shape under the number.
import { h } from "./dom.js";

const DAVINCI_COLOURS = { b: "black", w: "white" };

// What a tile is as an object, whatever a joker stands for.
export const identity = (name) => name.split("=")[0];

function rummikubFace(name) {
  if (name[0] !== "j") return { style: `ink-${name[0]}`, face: [h("b", {}, name.slice(1)), h("i")] };
  const meaning = name.slice(2);
  const standsFor = meaning && h("small", { class: `ink-${meaning[0]}` }, meaning.slice(1));
  return { style: "joker", face: [h("span", { class: "smile" }), standsFor] };
}

function davinciFace(name) {
  const colour = DAVINCI_COLOURS[name[0]];
  const value = colour ? name.slice(1) : name;
  const style = [colour ?? "grey", value === "?" && "back", ["6", "9"].includes(value) && "underlined"];
  return { style: style.filter(Boolean).join(" "), face: [h("b", {}, value === "-" ? "–" : value)] };
}

export function tile(widget, control) {
  const { name, label, look, marks = [], chosen, caption, count } = widget;
  const { style, face } = look === "rummikub" ? rummikubFace(name) : davinciFace(name);
  const attributes = {
    key: look === "rummikub" ? identity(name) : "",
    class: ["tile", look, style, ...marks, caption && "captioned"].filter(Boolean).join(" "),
    stamp: JSON.stringify(widget),
    "data-tile": name,
    "aria-label": [label, caption].filter(Boolean).join(", "),
  };
  const children = [face, count && h("span", { class: "count" }, String(count)), caption && h("span", { class: "caption" }, caption)];
  if (!control) return h("span", { ...attributes, role: label ? "img" : "none" }, children);
  return h("button", { ...attributes, ...control, "aria-pressed": chosen || undefined }, children);
}
