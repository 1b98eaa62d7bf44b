// Taps and drags. The second half of a double tap never reaches a control that the first half put under the finger.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 36;
const DRAG_PIXELS = 10;

let last = null;

function isRepeat({ detail, clientX: x, clientY: y }) {
  if (!last || !detail || performance.now() - last.time > DOUBLE_TAP_MS) return false;
  const { left, right, top, bottom } = last.box;
  return x >= left && x <= right && y >= top && y <= bottom && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
}

// A quick tap leaves the controls as they are, so whatever follows it is meant.
function remember({ clientX: x, clientY: y }, element, { op, quick }) {
  last = quick ? null : { time: performance.now(), x, y, element, op, box: element.getBoundingClientRect() };
}

const isSameControl = (element) => element === last.element && element.does.op === last.op && !element.does.quick;

export function listenToTaps(act) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest("[data-tap]");
    const repeats = isRepeat(event);
    if (repeats && !isSameControl(element)) return event.preventDefault();
    if (event.target.matches("dialog")) return act({ op: "dialog" });
    if (!element) return;
    remember(event, element, element.does);
    act(repeats ? { ...element.does, isRepeat: true } : element.does, element);
  });
}

// A tile that can be picked up can be dragged onto any pile.
export function listenToDrags(act) {
  let drag = null;
  const end = () => {
    drag?.ghost?.remove();
    drag?.tile.classList.remove("lifted");
    drag = null;
  };
  document.addEventListener("pointerdown", (event) => {
    const tile = event.target.closest("[data-pile] .tile");
    end();
    if (tile?.does?.op === "pick" && event.isPrimary) drag = { tile, from: tile.does, x: event.clientX, y: event.clientY };
  });
  document.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!drag || (!drag.ghost && Math.hypot(x - drag.x, y - drag.y) < DRAG_PIXELS)) return;
    if (!drag.ghost) {
      drag.ghost = document.body.appendChild(drag.tile.cloneNode(true));
      drag.ghost.classList.add("dragged");
      drag.tile.classList.add("lifted");
    }
    Object.assign(drag.ghost.style, { left: `${x}px`, top: `${y}px` });
  });
  document.addEventListener("pointerup", (event) => {
    const { ghost, from, tile } = drag ?? {};
    end();
    const under = ghost && document.elementFromPoint(event.clientX, event.clientY);
    const pile = under?.closest("[data-pile]");
    if (!pile || under.closest(".tile") === tile) return;
    const passed = [...pile.querySelectorAll(":scope > .tile")].indexOf(under.closest(".tile"));
    remember(event, pile, { op: "drag" });
    act({ op: "drag", pile: from.pile, at: from.at, to: Number(pile.dataset.pile), to_at: passed < 0 ? null : passed });
  });
  document.addEventListener("pointercancel", end);
}
