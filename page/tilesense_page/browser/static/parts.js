// Fetches the large parts of the site, once for both workers. They are gzipped here, since a file server may not do it.
import { SITE } from "./site.js";

const RETRY_MS = 2000;
const ROOT = new URL("../../", import.meta.url);

const coming = new Map();
const bytes = { done: 0, total: 0 };
let report = () => {};

// `listener` gets the bytes so far, and whether the network fails.
export const watchParts = (listener) => (report = listener);

// The part's files by name, as blobs, or null if they cannot be had now.
export function fetchPart(part) {
  const files = Object.entries(SITE.parts[part]).map(async ([name, file]) => [name, await once(file)]);
  return Promise.all(files).then(Object.fromEntries, () => null);
}

export async function insistOnPart(part) {
  for (;;) {
    const files = await fetchPart(part);
    report({ ...bytes, isFailing: !files });
    if (files) return files;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

function once(file) {
  if (!coming.has(file)) coming.set(file, fetchFile(file));
  return coming.get(file);
}

async function fetchFile(file) {
  let got = 0;
  const count = (more) => {
    got += more;
    bytes.done += more;
    report(bytes);
  };
  bytes.total += file.size;
  try {
    // A copy that a cache holds may be what failed.
    return await unzipped(new URL(file.path, ROOT), file.hasFailed ? "reload" : "default", count);
  } catch (error) {
    file.hasFailed = true;
    coming.delete(file);
    bytes.total -= file.size;
    count(-got);
    throw error;
  }
}

async function unzipped(address, cache, count) {
  const response = await fetch(address, { cache });
  if (!response.ok) throw new Error(response.statusText);
  const reader = response.body.getReader();
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    count(next.value.length);
  }
  const zipped = new Blob(chunks);
  // gzip's own checksum refuses a file that was cut short or changed.
  const file = await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  // Where the browser refuses this, the site still works online.
  await keep(address, zipped).catch(() => {});
  return file;
}

// In the service worker's cache, so that it need not fetch the file a second time.
async function keep(address, blob) {
  const cache = await caches.open(`tilesense ${ROOT}`);
  if (!(await cache.match(address))) await cache.put(address, new Response(blob));
}
