// Takes photos and paints them. Their pixels are only ever in this tab's memory, so a reload forgets them.
import { byId, h } from "./dom.js";
import { ask } from "./server.js";
import { settings } from "./settings.js";

const CANVAS_PIXELS = 1200;
const INKS = { k: "#1b1d22", b: "#0b5cc4", o: "#c26a00", r: "#cf0f2e", j: "#6a2fb5" };
// Widths are in tiles' widths.
const STROKES = {
  doubtful: { colour: "#ff2bd6", width: 0.14 },
  chosen: { colour: "#35b0ff", width: 0.09 },
  dropped: { colour: "#ff6b7c", width: 0.06, crossed: true },
  unread: { colour: "#ff2bd6", width: 0.08, dashed: true },
  moved: { colour: "#ffd54a", width: 0.18, fill: "#ffd54a40" },
  joined: { colour: "#35b0ff", width: 0.12, dashed: true },
  done: { colour: "#0000", width: 0, fill: "#000a" },
};

const pictures = new Map();
// The last table and the last rack that the user confirmed, on which a play's steps are drawn.
const confirmed = new Map();

// Only the screen of a step needs them, so other taps stay small.
export const confirmedPhotos = (tap, focus) => (tap?.op === "step" || focus.step ? [...confirmed.values()] : []);

export function confirmPhoto(photo) {
  if (pictures.has(photo?.picture)) confirmed.set(photo.kind, photo);
}

export function askForPhoto(input, kind) {
  byId(input).dataset.kind = kind;
  byId(input).click();
}

export function listenToCamera(session) {
  let reading = null;
  async function read({ target }) {
    const [file] = target.files;
    if (!file) return;
    target.value = "";
    reading?.abort();
    const { signal } = (reading = new AbortController());
    const isSameTurn = session.watch();
    session.tell(session.reply.words.readingPhoto);
    const route = `photo?${new URLSearchParams({ kind: target.dataset.kind, lang: settings.lang })}`;
    const reply = await ask(route, file, { signal, onTrouble: session.onTrouble });
    if (signal.aborted) return;
    session.trouble = null;
    if (reply.error) return session.tell(reply.error.message);
    const picture = await keep(reply.jpeg, session.focus.photo);
    // A photo that was taken for one player's move must never become the next player's.
    if (!isSameTurn()) return session.tell(session.reply.words.photoTooLate);
    session.send({ op: "photo", photo: { ...reply.photo, picture } });
  }
  for (const input of ["camera", "gallery"]) byId(input).addEventListener("change", read);

  // Tiles in a photo are smaller than a finger, so a tap goes to the nearest.
  document.addEventListener("click", ({ target, clientX, clientY, detail }) => {
    if (!target.matches("canvas.photo") || detail > 1) return;
    const { view: [left, top, right], marks } = target.does;
    const box = target.getBoundingClientRect();
    const scale = (right - left) / box.width;
    const away = ({ outline }) => distance(middle(outline), [left + (clientX - box.x) * scale, top + (clientY - box.y) * scale]);
    const [nearest] = marks.filter((each) => each.tap).sort((a, b) => away(a) - away(b));
    if (nearest && away(nearest) < 2 * widthOf(nearest.outline)) session.tap(nearest.tap);
  });
}

async function keep(jpeg, onShow) {
  const inUse = [onShow, ...confirmed.values()].map((each) => each?.picture);
  for (const name of pictures.keys()) if (!inUse.includes(name)) pictures.delete(name);
  const name = String(Date.now());
  const bytes = Uint8Array.from(atob(jpeg), (each) => each.charCodeAt(0));
  pictures.set(name, await createImageBitmap(new Blob([bytes], { type: "image/jpeg" })));
  return name;
}

const distance = ([x, y], [toX, toY]) => Math.hypot(x - toX, y - toY);
const middle = (points) => [0, 1].map((axis) => points.reduce((sum, each) => sum + each[axis], 0) / points.length);
const widthOf = (outline) => distance(outline[0], outline[1]);

export function photo(widget) {
  const [left, top, right, bottom] = widget.view;
  const scale = CANVAS_PIXELS / Math.max(right - left, bottom - top);
  // A canvas can be painted only once it is on the page.
  queueMicrotask(() => document.querySelectorAll("canvas.photo").forEach(paint));
  const size = { width: Math.round((right - left) * scale), height: Math.round((bottom - top) * scale) };
  return h("canvas", { class: "photo", does: widget, role: "img", "aria-label": widget.label, ...size });
}

function paint(canvas) {
  const { picture, size, view: [left, top, right], marks } = canvas.does;
  const pen = canvas.getContext("2d");
  const scale = canvas.width / (right - left);
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  pen.fillStyle = "#555";
  pen.fillRect(0, 0, ...size);
  if (pictures.has(picture)) pen.drawImage(pictures.get(picture), 0, 0, ...size);
  for (const mark of marks) if (mark.style in STROKES) paintOutline(pen, mark.outline, STROKES[mark.style]);
  for (const mark of marks) if (mark.tile) paintReading(pen, mark);
}

function paintOutline(pen, outline, { colour, width, fill = "#0000", dashed, crossed }) {
  const wide = widthOf(outline);
  Object.assign(pen, { strokeStyle: colour, fillStyle: fill, lineWidth: width * wide, lineJoin: "round" });
  pen.setLineDash(dashed ? [wide / 4, wide / 6] : []);
  pen.beginPath();
  for (const corner of outline) pen.lineTo(...corner);
  pen.closePath();
  if (crossed) pen.lineTo(...outline[2]);
  pen.fill();
  pen.stroke();
}

function paintReading(pen, { spot: [x, y, wide], tile, style }) {
  pen.fillStyle = INKS[tile[0]];
  pen.beginPath();
  (pen.roundRect ?? pen.rect).call(pen, x - wide / 2, y - wide * 0.36, wide, wide * 0.72, wide * 0.16);
  pen.fill();
  Object.assign(pen, { fillStyle: "#fff", font: `800 ${wide * 0.66}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.fillText((tile.slice(1) || "☺") + (style === "doubtful" ? "?" : ""), x, y + wide * 0.03, wide * 0.93);
}
