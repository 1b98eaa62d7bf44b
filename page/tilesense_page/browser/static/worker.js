// Runs the page's Python. It fetches no part itself: each comes from the page when it is first needed.
// The build puts runtimes.js before this, because in WebKit a worker's imports can miss the service worker.

const PACKAGES = "/packages";

const loaded = new Set();
let pyodide, respond, knownParts, takeFiles;

function filesOf(part) {
  postMessage({ need: part });
  return new Promise((resolve) => (takeFiles = resolve));
}

async function start({ parts, known }) {
  knownParts = known;
  const files = await filesOf("python");
  const typed = { headers: { "Content-Type": "application/wasm" } };
  self.fetch = async (address) => new Response(files[String(address).split("/").at(-1)], typed);
  const [{ loadPyodide }, runtime] = await Promise.all([script(files["pyodide.mjs"]), script(files["pyodide.asm.mjs"])]);
  pyodide = await loadPyodide({
    indexURL: new URL(".", location).href,
    createPyodideModule: runtime.default,
    lockFileContents: await files["pyodide-lock.json"].text(),
    // Both workers must give a wanted result the same name.
    env: { PYTHONHASHSEED: "0", PYTHONPATH: PACKAGES },
  });
  await load("page");
  const host = pyodide.pyimport("tilesense_page.browser.host");
  host.start();
  respond = pyodide.runPython("lambda respond: lambda route, body: respond(route, body.to_bytes())")(host.respond);
  for (const part of parts) await load(part);
  return {};
}

// False if the part could not be fetched.
async function load(part) {
  const files = await filesOf(part);
  if (!files) return false;
  if (part in RUNTIMES) pyodide.registerJsModule(part, await RUNTIMES[part](files));
  for (const [name, blob] of Object.entries(files)) if (!name.includes(".")) unpack(await blob.arrayBuffer());
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  loaded.add(part);
  return true;
}

// A file with no dot in its name is an archive: a line of JSON with each file's path and size, and then the files.
function unpack(archive) {
  const bytes = new Uint8Array(archive);
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    pyodide.FS.mkdirTree(`${PACKAGES}/${path}`.replace(/[^/]*$/, ""));
    pyodide.FS.writeFile(`${PACKAGES}/${path}`, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

// A part that comes on demand has the name of its module.
async function answer(route, body) {
  const outcome = respond(route, body);
  const [reply, results, lacking] = outcome.toJs();
  outcome.destroy();
  if (!lacking) return { reply, results };
  if (!knownParts.includes(lacking) || loaded.has(lacking)) throw new Error(`No module named ${lacking}`);
  if (!(await load(lacking))) return { isOffline: true };
  // Here, where it does not count against the request's time limit.
  pyodide.runPython(`import ${lacking}`);
  return answer(route, body);
}

// The page gives one job at a time, and the first is to start.
onmessage = async ({ data: { files, route, body } }) => {
  if (!route) return takeFiles(files);
  try {
    postMessage(await (route === "start" ? start(body) : answer(route, body)));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
