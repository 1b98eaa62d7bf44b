// Keeps the whole site for use with no network. Every file but the first page has its content's hash in its path, so a
// page can only ever get the files that it was built with. The build puts `SITE` before this.
const ROOT = self.registration.scope;
const PATIENCE_MS = 2000;
const KEPT_PAGE = `${ROOT}?${SITE.version}`;
const FILES = new Map(Object.entries(SITE.files).map(([path, integrity]) => [ROOT + path, integrity]));

const shelf = () => caches.open(`tilesense ${ROOT}`);

// If any file is missing, as in the middle of an upload, this fails, and the site that was kept before stays.
async function keepAll() {
  const cache = await shelf();
  for (const [address, integrity] of FILES) {
    const isOptional = SITE.optional.includes(address.slice(ROOT.length));
    if (!isOptional && !(await cache.match(address))) await cache.add(new Request(address, { integrity, cache: "no-cache" }));
  }
  const page = await (await fetch(`${ROOT}index.html`, { cache: "no-cache" })).text();
  if (!page.includes(SITE.version)) throw new Error("The first page is of another build.");
  await cache.put(KEPT_PAGE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await self.skipWaiting();
}

async function dropTheRest() {
  const cache = await shelf();
  for (const { url } of await cache.keys()) if (url !== KEPT_PAGE && !FILES.has(url)) await cache.delete(url);
  await self.clients.claim();
}

// The newest that can be had in a moment.
async function firstPage(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => null);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  return (await (await shelf()).match(KEPT_PAGE)) ?? fresh;
}

async function file(request) {
  const kept = request.cache !== "reload" && (await (await shelf()).match(request.url, { ignoreVary: true }));
  return kept || fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropTheRest()));

// The folder may hold other pages, which are none of our business.
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.startsWith(ROOT) ? request.url.slice(ROOT.length).replace(/[?#].*/, "") : null;
  if (request.mode === "navigate" && (path === "" || path === "index.html")) event.respondWith(firstPage(request));
  else if (path?.startsWith("files/")) event.respondWith(file(request));
});
