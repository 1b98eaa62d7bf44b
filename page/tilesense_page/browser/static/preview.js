// The tiles of a linked position, to look at while Python loads. It knows only the plain form in which Tilesense writes
// one, and shows nothing for any other. Python then reads the link for itself.
import { linkIn } from "./links.js";

const NO_TILES = /^(game|rules|players|racks|pool|opened|ask|answer|miss|can-stop)$/;
const TILE = { rummikub: /^([kbor]\d\d?|j(=[kbor]\d\d?)?)$/, davinci: /^[bw](\d\d?|[?-])\*?$/ };

export function previewOf(hash) {
  const link = linkIn(hash);
  const length = link?.name.split(".")[1];
  if (!link || [...link.text].length < length) return null;
  const lines = link.text.replace(/#.*/g, "").trim().split(/\s*\n\s*/).map((line) => line.split(/: */));
  if (!lines.every((line) => line.length === 2) || lines.some(([key]) => key === "moves")) return null;
  const look = lines.some(([key]) => key === "rack") ? "rummikub" : "davinci";
  const rows = lines.filter(([key]) => !NO_TILES.test(key)).map(([key, value]) => ({ key, melds: value.split(/, */).map(namesIn) }));
  if (!rows.flatMap(({ melds }) => melds.flat()).every((name) => TILE[look].test(name))) return null;
  const tiles = (names) => names.map((name) => ({ is: "Tile", name: name.replace("*", ""), look }));
  const row = ({ key, melds }) => ({
    is: "Group",
    style: key === "rack" || key === "me" ? "tiles mine" : "tiles",
    children: melds.map((names) => ({ is: "Text", content: [tiles(names)] })),
  });
  return [{ is: "Group", style: "preview", children: rows.map(row) }];
}

function namesIn(meld) {
  return meld.split(" ").filter(Boolean).flatMap((word) => {
    const [, colour, low, high] = word.match(/^([kbor])(\d\d?)-(\d\d?)$/) ?? [];
    return Number(low) < Number(high) ? Array.from({ length: high - low + 1 }, (_, at) => colour + (Number(low) + at)) : word;
  });
}
