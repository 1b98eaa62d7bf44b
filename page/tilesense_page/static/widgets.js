// From the server's widgets to elements. page/widgets.py says what each is.
import { chart } from "./chart.js";
import { h } from "./dom.js";
import { photo } from "./photo.js";
import { tile } from "./tiles.js";

// `context` has the chosen colour, the text that is typed into fields, and the scripts' own words.
export const drawAll = (widgets = [], context = {}) => widgets.map((widget) => DRAW[widget.is](widget, context));

// No line breaks between tiles and the punctuation around them.
const OPENING = /[(（“「]*$/;
const CLOSING = /^[,.:;)，。、：；）？”」]*/;

const isText = (part) => typeof part === "string";

export const rich = (parts = []) =>
  parts.map((part, at) => {
    const [before, after] = [parts[at - 1], parts[at + 1]];
    if (isText(part)) return part.replace(Array.isArray(before) ? CLOSING : "", "").replace(Array.isArray(after) ? OPENING : "", "");
    if (part.is) return button(part);
    const tiles = h("span", { class: "inline" }, part.map((each) => tile(each)));
    return h("span", { class: "unbroken" }, isText(before) && before.match(OPENING)[0], tiles, isText(after) && after.match(CLOSING)[0]);
  });

export const local = (op, name = "") => ({ op, name, local: true });

function control({ tap, off }) {
  if (!tap) return undefined;
  const name = [tap.op, tap.op === "accept" ? "" : tap.name, tap.pile, tap.at].filter((each) => each || each === 0).join(" ");
  return { does: off ? { off } : tap, "data-tap": name, "aria-disabled": off ? true : undefined };
}

function button(widget) {
  const { content, style = "", on, note, label } = widget;
  const attributes = { ...control(widget), class: style, "aria-pressed": on, "aria-label": label };
  return h("button", attributes, h("span", {}, rich(content)), note && h("small", {}, rich(note)));
}

function group(widget, context) {
  const { style, children, label, pile, reveal, badge } = widget;
  const attributes = {
    ...control(widget),
    key: style.split(" ")[0],
    class: style,
    role: label && "group",
    "aria-label": label,
    "data-pile": pile,
    "data-badge": badge,
    "data-reveal": reveal || undefined,
  };
  return h("div", attributes, drawAll(children, context));
}

function field({ name, label, value, kind, submit }, { typed, words }) {
  const shown = kind === "link" ? new URL(value, location.href).href : value;
  const isForCopying = kind === "link" || kind === "copy";
  const draft = typed[name];
  const box = h(kind === "lines" || kind === "copy" ? "textarea" : "input", {
    name,
    value: draft?.over === shown && !isForCopying ? draft.value : shown,
    does: submit && { enter: submit },
    "data-over": shown,
    readonly: isForCopying ? "" : undefined,
    inputmode: kind === "number" ? "numeric" : undefined,
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
  });
  const copy = isForCopying && button({ content: [words.copy], tap: local("copy", name) });
  return h("div", { key: name, class: `field ${kind}` }, h("label", {}, h("span", {}, label), box), copy);
}

function keypad({ colours, tools }, context) {
  const chosen = colours.find(({ letter }) => letter === context.colour) ?? colours[0];
  const tabs = colours.map((colour) => {
    const helps = colour.keys.some(({ marks, name }) => marks.includes("helpful") && name[0] === colour.letter);
    const look = colour.keys[0].look;
    const style = `colour ${look} ink-${colour.letter}${helps ? " helpful" : ""}`;
    const attributes = { ...control({ tap: local("colour", colour.letter) }), class: style, "aria-pressed": colour === chosen };
    return h("button", attributes, h("i"), h("span", {}, colour.label));
  });
  const rows = colours.map((colour) =>
    h("div", { key: colour.letter, class: colour === chosen ? "keys" : "keys other", role: "group", "aria-label": colour.label },
      drawAll(colour.keys)));
  return h("div", { key: "keypad", class: "keypad" }, h("div", { class: "colours" }, tabs, drawAll(tools, context)), rows);
}

const DRAW = {
  Tile: (widget) => tile(widget, control(widget)),
  Text: ({ content, style }) => h("p", { class: style }, rich(content)),
  Button: button,
  Group: group,
  Field: field,
  Keypad: keypad,
  Photo: photo,
  Chart: (widget) => chart(widget, control),
  Progress: ({ label, done, total }) => h("label", { class: "progress" }, h("span", {}, label), h("progress", { max: total, value: done })),
};
