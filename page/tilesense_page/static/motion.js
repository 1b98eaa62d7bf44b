// Tiles glide from where they lay to where they lie now.
import { byId } from "./dom.js";
import { identity } from "./tiles.js";

const GLIDE = { duration: 380, easing: "cubic-bezier(.2, .8, .2, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const glides = [];

const AREAS = ["board", "rack"];

// The top of an area's content, wherever it has scrolled or shifted to.
const topOf = (area) => byId(area).getBoundingClientRect().y - byId(area).scrollTop;

function whereTilesAre() {
  return AREAS.flatMap((area) => [...byId(area).querySelectorAll(".tile.rummikub")].map((element) => {
    const { x, y } = element.getBoundingClientRect();
    return { element, area, x, y, name: identity(element.dataset.tile) };
  }));
}

// Of two copies of a tile, each comes from the nearer place.
function pairs(before, after) {
  const found = after.flatMap((to) =>
    before.filter((from) => from.name === to.name).map((from) => ({ from, to, far: Math.hypot(from.x - to.x, from.y - to.y) })));
  const taken = new Set();
  return found.sort((a, b) => a.far - b.far).filter(({ from, to }) => {
    if (taken.has(from) || taken.has(to)) return false;
    taken.add(from).add(to);
    return true;
  });
}

export function withMotion(isWanted, change) {
  if (!isWanted || stillness.matches) return change();
  const before = whereTilesAre();
  for (const each of glides.splice(0)) each.cancel();
  const tops = AREAS.map(topOf);
  change();
  // Tiles that only scroll along have not moved.
  const shifts = AREAS.map((area, at) => topOf(area) - tops[at]);
  for (const tile of before) tile.y += shifts[AREAS.indexOf(tile.area)];
  for (const { from, to, far } of pairs(before, whereTilesAre())) {
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
    if (far > 1) glides.push(to.element.animate([{ transform: start }, { transform: "none" }], GLIDE));
  }
}
