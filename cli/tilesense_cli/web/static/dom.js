// Elements are built from nodes and never from markup, so users' words stay words.

export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "class") element.classList.add(...value.filter(Boolean));
    else if (key === "vars") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (key === "disabled") element.disabled = value;
    else element.setAttribute(key, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const fill = (id, ...children) => document.getElementById(id).replaceChildren(...present(children));

export const button = (label, onclick, attributes = {}) =>
  h("button", { onclick, "data-key": label, ...attributes }, label);

export const mainButton = (label, onclick, attributes = {}) =>
  button(label, onclick, { class: ["main"], ...attributes });

export const toggle = (label, on, onclick) => button(label, onclick, { "aria-pressed": Boolean(on) });

export const segments = (label, choices, chosen, choose) =>
  h("div.segments", { role: "group", "aria-label": label },
    Object.entries(choices).map(([value, name]) => toggle(name, value === chosen, () => choose(value))));

export const numbered = (lines) => lines.length > 0 && h("ol", {}, lines.map((line) => h("li", {}, line)));

// On a phone the answer is out of sight, so the reason stands by the tile that was tapped.
export function why({ why: found }, byTheTile) {
  if (!found || byTheTile !== matchMedia("(width < 56rem)").matches) return null;
  return h("div.why", {}, h("h3", {}, found.error?.message ?? found.conclusion), numbered(found.steps ?? []));
}

export function percent(chance) {
  if (chance > 1e-12 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 - 1e-9 ? ">99%" : `${Math.round(chance * 100)}%`;
}

// Drawing replaces the buttons, so the keyboard's place is found again by key, or else nearby.
export function keepingFocus(draw) {
  const before = document.activeElement;
  const key = before?.dataset.key;
  const area = before?.closest("[id]");
  draw();
  if (!key || before.isConnected) return;
  const same = [...area.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key && !each.disabled);
  const next = same ?? area.querySelector("button.main:enabled") ?? area.querySelector("button:enabled");
  next?.focus({ preventScroll: true });
}

// A grid of tiles is one Tab stop, and the arrow keys move within it.
export function arrowGrid(label, rows) {
  const grid = h("div.palette", { role: "group", "aria-label": `${label}. Arrow keys move.` },
    rows.map((row) => h("div", { class: [row.length > 14 && "long"] }, row)));
  const stopAt = (tile) => rows.flat().forEach((each) => { each.tabIndex = each === tile ? 0 : -1; });
  stopAt(rows[0][0]);
  grid.addEventListener("focusin", (event) => stopAt(event.target));
  grid.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!step) return;
    const y = rows.findIndex((row) => row.includes(event.target));
    const row = rows.at((y + step[0]) % rows.length);
    row.at((rows[y].indexOf(event.target) + step[1]) % row.length).focus();
    event.preventDefault();
  });
  return grid;
}
