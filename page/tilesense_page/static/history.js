// The phone's Back button. The browser's history has an entry for each thing that Back closes: a game, a retry, a dialog.
// They are added as those open, since browsers pass over entries that a page adds without a tap.
const depth = () => history.state?.depth ?? 0;

let wanted = depth();
let isReturning = false;

export function keepHistory(layers) {
  wanted = layers;
  if (isReturning) return;
  while (depth() < wanted) history.pushState({ depth: depth() + 1 }, "");
  isReturning = depth() > wanted;
  if (isReturning) history.go(wanted - depth());
}

export function listenToBack(closeOne) {
  addEventListener("popstate", () => {
    // A link that is followed within the page lies on top of the entries that were there.
    if (location.hash) return history.replaceState({ depth: wanted + 1 }, "");
    const isUsers = !isReturning && depth() < wanted;
    isReturning = false;
    return isUsers ? closeOne() : keepHistory(wanted);
  });
}
