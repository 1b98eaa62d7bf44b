// Takes the place of the server: one worker answers the taps, and another solves, so that no search holds up a tap.
import { decodePhoto } from "./decoding.js";
import { showLoading } from "./loading.js";
import { fetchPart } from "./parts.js";
import { Python } from "./python.js";
import { settings } from "./settings.js";
import { SITE } from "./site.js";

const QUIET_MS = 3000;

const forTaps = new Python();
const solver = new Python("cp_sat");
let unanswered = 0;

const refusal = (word) => ({ error: { message: SITE.words[settings.lang][word] } });

export function connect(session) {
  showLoading(session, forTaps.start());
  // The first screens need no solver, so its download waits for theirs.
  Promise.all([fetchPart("python"), fetchPart("page")]).then(() => fetchPart("cp_sat"));
  solver.start().then(keepForOfflineOnceQuiet);
}

export async function ask(address, request, { signal } = {}) {
  const [route, query] = address.split("?");
  if (route !== "photo") return run(route, request, signal);
  const decoded = await decodePhoto(request, Object.fromEntries(new URLSearchParams(query)));
  return decoded ? { ...(await run(route, decoded.body, signal)), jpeg: decoded.jpeg } : refusal("noPhoto");
}

async function run(route, request, signal) {
  const json = () => new TextEncoder().encode(JSON.stringify({ ...request, title: SITE.title }));
  const body = request instanceof Blob ? new Uint8Array(await request.arrayBuffer()) : json();
  unanswered += 1;
  const { reply, results, failure, isOffline } = await (route === "screen" ? forTaps : solver).run(route, body, signal);
  unanswered -= 1;
  if (results?.length) forTaps.run("results", results);
  if (signal?.aborted) return null;
  if (failure) console.error(failure);
  if (failure || isOffline) return refusal(failure ? "failed" : "noNetwork");
  return JSON.parse(reply);
}

// The service worker fetches the rest of the site, which must not slow the first answer.
function keepForOfflineOnceQuiet() {
  setTimeout(async () => {
    if (unanswered) return keepForOfflineOnceQuiet();
    try {
      await navigator.serviceWorker.register("service-worker.js");
    } catch {
      // Some chat apps and frames have none, nor has plain HTTP. The site still works online.
    }
  }, QUIET_MS);
}
