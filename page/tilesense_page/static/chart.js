// A line of chances. Places are percentages, so it fills any width while its marks and words keep their size.
import { h } from "./dom.js";

const GRID = [0, 0.25, 0.5, 0.75, 1];
const percent = (share) => `${(share * 100).toFixed(2)}%`;
const heightOf = (chance) => percent(1 - chance);

function gridLine(chance) {
  const y = heightOf(chance);
  return [
    h("line", { class: chance === 0.5 ? "grid even" : "grid", x1: 0, x2: "100%", y1: y, y2: y }),
    h("text", { class: "scale", x: -6, y }, `${chance * 100}%`),
  ];
}

function curve(points, across) {
  if (!points.length) return null;
  const corners = points.map(({ chance }, at) => `${across(at)},${1 - chance}`).join(" ");
  return h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    h("polygon", { class: "area", points: `${across(0)},1 ${corners} ${across(points.length - 1)},1` }),
    h("polyline", { class: "curve", points: corners }));
}

function marks({ chance, best, tick, tap }, x) {
  const y = heightOf(chance);
  return [
    best !== undefined && h("line", { class: "loss", x1: x, x2: x, y1: heightOf(best), y2: y }),
    best !== undefined && h("circle", { class: "best", cx: x, cy: heightOf(best), r: 3.5 }),
    h("circle", { class: best !== undefined ? "dot costly" : tap ? "dot" : "dot end", cx: x, cy: y, r: 3 }),
    tick && h("text", { class: "tick", x, y: "100%", dy: 17 }, tick),
  ];
}

// It hangs under its point, or stands over the ring where there is no room below.
function badge(point, x) {
  const isLow = point.chance < 0.2;
  const y = heightOf(isLow ? point.best : point.chance);
  return h("g", { class: isLow ? "badge over" : "badge" }, h("circle", { cx: x, cy: y, r: 9 }), h("text", { x, y }, point.badge));
}

export function chart({ label, points, room }, control) {
  const across = (at) => (at + 0.5) / room;
  const column = (point, at) =>
    h("rect", { ...control(point), class: "column", x: percent(at / room), width: percent(1 / room), height: "100%" },
      h("title", {}, point.label));
  return h("div", { key: "chart", class: "chart", role: "img", "aria-label": label },
    h("svg", { "aria-hidden": true },
      h("g", {}, GRID.map(gridLine)),
      curve(points, across),
      h("g", {}, points.map((point, at) => marks(point, percent(across(at))))),
      h("g", {}, points.map((point, at) => point.badge && badge(point, percent(across(at))))),
      h("g", {}, points.map(column))));
}
