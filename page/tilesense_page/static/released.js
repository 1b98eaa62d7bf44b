// The first release kept one text history for each game, and one puzzle. Each becomes a kept game; the old keys stay.
import { Game } from "./games.js";
import { inBrowser } from "./storage.js";

function oldGame(game) {
  const { texts, at } = inBrowser.get(game, {});
  if (!Array.isArray(texts) || texts[at] === undefined) return null;
  const facing = game === "davinci" && inBrowser.get("mirrored") ? { low_end: { "": "right" } } : {};
  const steps = texts.map((text) => ({ state: { game, text, ...facing } }));
  return new Game({ id: game, steps, at, summary: { game } });
}

function oldPuzzle() {
  const { puzzle: made, hints = 0, answer = "" } = inBrowser.get("puzzle", {});
  if (!made) return null;
  const puzzle = { level: made.level, seed: made.seed, hints, answer };
  const state = { game: made.game, text: made.position, puzzle };
  return new Game({ id: "puzzles", steps: [{ state }], summary: { game: made.game, puzzle } });
}

export function takeOverOldGames() {
  if (inBrowser.get("taken-over")) return;
  const games = [oldGame("rummikub"), oldGame("davinci"), oldPuzzle()].filter(Boolean);
  const saved = games.map((game) => Game.load(game.id) || game.save());
  if (games.length) inBrowser.set("current", inBrowser.get("tab", "rummikub"));
  if (saved.every(Boolean)) inBrowser.set("taken-over", true);
}
