// Taps only write the answer. The server judges it.
import { misses, rows } from "./davinci.js";
import { arrowGrid, button, h, mainButton, numbered, segments } from "./dom.js";
import { recall, remember } from "./history.js";
import { shelf } from "./rummikub.js";
import { channel } from "./server.js";
import { davinciTile, meld, rummikubTile } from "./tiles.js";

const TASKS = { rummikub: "Play every tile on the rack.", davinci: "Find every hidden tile." };

export class Puzzles {
  constructor(app) {
    Object.assign(this, { app, setter: channel("puzzle"), checker: channel("check"), pending: 0 });
    this.state = recall("puzzle", { game: "rummikub", level: "easy" });
  }

  set(changes) {
    Object.assign(this.state, changes);
    remember("puzzle", this.state);
    this.app.draw();
  }

  write(changes) {
    this.checker.cancel();
    this.set({ ...changes, verdict: null });
  }

  async waitFor(reply) {
    this.pending++;
    this.app.draw();
    try {
      return await reply;
    } finally {
      this.pending--;
    }
  }

  async fetch(changes = {}) {
    const { game, level } = Object.assign(this.state, changes);
    const puzzle = await this.waitFor(this.setter({ game, level, seed: Math.floor(Math.random() * 1e6) }));
    if (puzzle?.error) this.set({ verdict: puzzle });
    else if (puzzle) this.start(puzzle, 0);
    else this.app.draw();
  }

  start(puzzle, hints) {
    const piles = puzzle.game === "rummikub" ? [puzzle.board.rack, ...puzzle.board.table.map((each) => each.tiles)] : [];
    this.write({ puzzle, hints, piles, claims: {}, chosen: [], answer: "", solved: false });
  }

  async check() {
    const verdict = await this.waitFor(this.checker({ text: this.state.puzzle.position, what: this.state.answer }));
    this.set(verdict ? { verdict } : {});
  }

  tools() {
    const { game, level } = this.state;
    return [
      segments("Puzzle's game", { rummikub: "Rummikub puzzle", davinci: "Da Vinci puzzle" }, game, (next) => this.fetch({ game: next })),
      segments("Level", { easy: "Easy", medium: "Medium", hard: "Hard" }, level, (next) => this.fetch({ level: next })),
      button("New puzzle", () => this.fetch()),
    ];
  }

  // Pile 0 is the rack, and the others are melds.
  moveTo(target) {
    const { chosen } = this.state;
    const isChosen = (pile, at) => chosen.includes(`${pile} ${at}`);
    const taken = this.state.piles.flatMap((tiles, pile) => tiles.filter((_, at) => isChosen(pile, at)));
    const piles = [...this.state.piles.map((tiles, pile) => tiles.filter((_, at) => !isChosen(pile, at))), []];
    const number = (name) => Number(name.match(/\d+/)?.[0] ?? 99);
    piles[target] = [...piles[target], ...taken].sort((a, b) => number(a) - number(b));
    const kept = piles.filter((tiles, pile) => tiles.length || !pile);
    const answer = kept.slice(1).map((tiles) => tiles.map((name) => name.split("=")[0]).join(" ")).join("; ");
    this.write({ piles: kept, chosen: [], answer });
  }

  claim(value) {
    const claims = { ...this.state.claims, [this.state.chosen[0]]: value };
    const answer = Object.entries(claims).map((claim) => claim.join("=")).join(" ");
    this.write({ claims, answer, chosen: [] });
  }

  board() {
    const { puzzle, piles, chosen, claims } = this.state;
    if (puzzle.game === "davinci") {
      return [rows(puzzle.board, ({ slot, tile }) => (tile.endsWith("?")
        ? davinciTile(slot in claims ? tile[0] + claims[slot] : tile, {
          key: slot, note: slot, chosen: chosen[0] === slot, caption: slot in claims ? "yours" : undefined,
          onclick: () => this.set({ chosen: [slot] }),
        })
        : davinciTile(tile))), misses(puzzle.board)];
    }
    const tiles = (pile) => piles[pile].map((name, at) => {
      const key = `${pile} ${at}`;
      const onclick = () => this.set({ chosen: chosen.includes(key) ? chosen.filter((each) => each !== key) : [...chosen, key] });
      return rummikubTile(name, { key, chosen: chosen.includes(key), onclick });
    });
    const here = (pile, label) => button("+", () => this.moveTo(pile),
      { "aria-label": label, "data-key": label, class: ["here"], disabled: !chosen.length });
    return [
      shelf("Table", piles.slice(1).map((_, at) => meld([tiles(at + 1), here(at + 1, `Move to meld ${at + 1}`)]))),
      shelf("Rack", tiles(0), here(0, "Move to the rack")),
    ];
  }

  get headline() {
    const { puzzle, verdict } = this.state;
    if (verdict?.error) return verdict.error.message;
    if (!verdict) return puzzle ? TASKS[puzzle.game] : "Setting a puzzle…";
    if (verdict.verdict !== "correct") return `Not yet. ${verdict.reason}`;
    return verdict.open?.length ? `Right so far. Still open: ${verdict.open.join(", ")}.` : "Correct. You solved it.";
  }

  dock() {
    const { puzzle, piles, chosen, hints, answer } = this.state;
    const davinci = puzzle.game === "davinci";
    const numbers = davinci && puzzle.board.palette[0].map((tile) =>
      button(tile.slice(1), () => this.claim(tile.slice(1)), { disabled: !chosen.length }));
    return [
      h("div.bar", {}, h("strong", {}, this.headline),
        button("Hint", () => this.set({ hints: hints + 1 }), { disabled: hints >= puzzle.hints.length }),
        mainButton("Check", () => this.check(), { disabled: !answer.trim() })),
      hints > 0 && h("p.step", {}, `Hint ${hints}: ${puzzle.hints[hints - 1]}`),
      davinci && arrowGrid("Numbers", [numbers.slice(0, 6), numbers.slice(6)]),
      h("div.bar", {},
        h("span.faint", {}, davinci ? "Tap a hidden tile, then its number." : "Tap tiles, then + where they go."),
        !davinci && button("New meld", () => this.moveTo(piles.length), { disabled: !chosen.length }),
        button("Reset", () => this.start(puzzle, hints))),
    ];
  }

  answer() {
    const { puzzle, hints, solved } = this.state;
    return [
      h("h2", {}, `Level: ${puzzle.level}. Seed: ${puzzle.seed}.`),
      h("p", {}, `${TASKS[puzzle.game]} There is exactly one solution.`),
      hints > 0 && [h("h3", {}, "Hints"), numbered(puzzle.hints.slice(0, hints))],
      solved ? [h("h3", {}, "Solution"), numbered(puzzle.solution)] : button("Show the solution", () => this.set({ solved: true })),
    ];
  }
}
