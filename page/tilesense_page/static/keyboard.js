// A set of tiles is one Tab stop, with the arrow keys inside it, and focus stays where the user is.
const GRIDS = ".keys, .table, .rack, .rows";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function setTabStops() {
  for (const grid of document.querySelectorAll(GRIDS)) {
    const tiles = [...grid.querySelectorAll("button.tile")];
    const stop = tiles.includes(document.activeElement) ? document.activeElement : tiles[0];
    for (const each of tiles) each.tabIndex = each === stop ? 0 : -1;
  }
}

export function keepFocus(change) {
  const before = document.activeElement;
  const area = before?.closest("[id]");
  change();
  if (!area || before.isConnected || document.activeElement !== document.body) return;
  const nearby = area.querySelector("button") ?? document.querySelector("footer button");
  nearby?.focus({ preventScroll: true });
}

function neighbour(tile, [right, down]) {
  const tiles = [...tile.closest(GRIDS).querySelectorAll("button.tile")];
  if (right) return tiles[tiles.indexOf(tile) + right];
  const here = tile.getBoundingClientRect();
  const away = (other) => {
    const { x, y } = other.getBoundingClientRect();
    return (y - here.y) * down > here.height / 2 ? Math.abs(y - here.y) * 10 + Math.abs(x - here.x) : Infinity;
  };
  return tiles.filter((each) => away(each) < Infinity).sort((a, b) => away(a) - away(b))[0];
}

export function listenToKeys({ undo, redo, enter }) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (target.matches("input, textarea")) {
      if (key === "Enter" && !event.isComposing && target.does) enter(target.does.enter);
    } else if (key === "Enter" && event.repeat) {
      event.preventDefault();
    } else if (key in ARROWS && target.matches(".tile") && target.closest(GRIDS)) {
      neighbour(target, ARROWS[key])?.focus();
      setTabStops();
      event.preventDefault();
    } else if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key.toLowerCase())) {
      (key.toLowerCase() === "y" || event.shiftKey ? redo : undo)();
      event.preventDefault();
    }
  });
}
