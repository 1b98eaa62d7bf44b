// All kept games in one file, which outlasts the browser's storage and goes to another address or device.
import { Game } from "./games.js";

const KIND = "tilesense-games";

export function backup() {
  return JSON.stringify({ [KIND]: 1, games: Game.recent() });
}

export const isBackup = async (file) => (await file.slice(0, 100).text()).includes(`"${KIND}"`);

// None, if the file is damaged.
export async function gamesIn(file) {
  try {
    const games = JSON.parse(await file.text()).games.map(Game.fromStored);
    const isWhole = ({ id, state, summary, time }) => /^[\w-]+$/.test(id) && state.game && summary.game && new Date(time).toISOString();
    return games.every(isWhole) ? games : null;
  } catch {
    return null;
  }
}

// It never replaces a game. One that went another way here comes back beside it. False if there is no room.
export function bringBack(game) {
  const holdsIt = (kept) => kept?.steps.some(({ state }) => JSON.stringify(state) === JSON.stringify(game.state));
  const besideIt = `${game.id}-${game.time.toString(36)}`;
  const [here, beside] = [Game.load(game.id), Game.load(besideIt)];
  if (holdsIt(here) || beside) return true;
  if (here) game.id = besideIt;
  return game.save({ isChange: false });
}
