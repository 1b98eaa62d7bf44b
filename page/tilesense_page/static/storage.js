// What outlasts a reload. Where the browser refuses storage, the page still works.
export const PREFIX = "tilesense.";

function shelf(storage) {
  const attempt = (work, otherwise) => {
    try {
      return work(window[storage]) ?? otherwise;
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key, otherwise = null) => attempt((kept) => JSON.parse(kept.getItem(PREFIX + key)), otherwise),
    set: (key, value) => attempt((kept) => kept.setItem(PREFIX + key, JSON.stringify(value)) ?? true, false),
    remove: (key) => attempt((kept) => kept.removeItem(PREFIX + key)),
    keys: () => attempt((kept) => Object.keys(kept).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)), []),
  };
}

export const inBrowser = shelf("localStorage");
export const inTab = shelf("sessionStorage");

let hasAsked = false;

// A browser may otherwise delete it all when it is short of room. Some ask the user, so this waits for a game to keep.
export function askToKeepForGood() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
