// One worker with the page's Python in it. It does its jobs in order.
import { fetchPart, insistOnPart } from "./parts.js";
import { SITE } from "./site.js";

// Nothing can interrupt a search. One that is no longer wanted may take this long, and then its worker is replaced.
const PATIENCE_MS = 1500;

export class Python {
  // `parts` are loaded at once. Any other comes when a job needs it.
  constructor(...parts) {
    Object.assign(this, { parts, last: Promise.resolve() });
  }

  start() {
    const worker = (this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    worker.onerror = ({ message }) => this.finish({ failure: message ?? "The worker did not load." });
    worker.onmessage = async ({ data }) => {
      if (!data.need) return this.finish(data);
      // A job that waited for the network without end would hold up all the later ones.
      const isForTheStart = ["python", "page", ...this.parts].includes(data.need);
      return worker.postMessage({ files: await (isForTheStart ? insistOnPart : fetchPart)(data.need) });
    };
    return (this.started = this.post("start", { parts: this.parts, known: Object.keys(SITE.parts) }));
  }

  // Gives the worker's outcome, or nothing if the job was called off.
  run(route, body, signal) {
    return (this.last = this.last.then(() => this.runNow(route, body, signal)));
  }

  async runNow(route, body, signal) {
    const started = await (this.started ?? this.start());
    if (started.failure) return started;
    if (signal?.aborted) return {};
    let timer;
    const giveUp = () => (timer = setTimeout(() => this.finish({ isStuck: true }), PATIENCE_MS));
    signal?.addEventListener("abort", giveUp);
    const outcome = await this.post(route, body);
    signal?.removeEventListener("abort", giveUp);
    clearTimeout(timer);
    // After a failure, such as a lack of memory, the worker's own state cannot be trusted.
    if (outcome.isStuck || outcome.failure) {
      this.worker.onmessage = null;
      this.worker.terminate();
      this.start();
    }
    return outcome;
  }

  post(route, body) {
    this.worker.postMessage({ route, body });
    return new Promise((resolve) => (this.finish = resolve));
  }
}
