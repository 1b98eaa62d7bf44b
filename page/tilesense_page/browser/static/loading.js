// What shows until Python runs: the first screen as it was drawn when the site was built, and a progress bar.
import { build, h, patch } from "./dom.js";
import { linkIn } from "./links.js";
import { watchParts } from "./parts.js";
import { previewOf } from "./preview.js";
import { settings } from "./settings.js";
import { SITE } from "./site.js";

// The rest of the bar stands for Python's start.
const DOWNLOAD_SHARE = 0.85;

export function showLoading(session, ready) {
  const bar = document.body.appendChild(build(h("div", { id: "loading", role: "status" })));
  const isLinked = linkIn(location.hash) !== null;
  const preview = previewOf(location.hash);
  let progress = { done: 0, total: 0 };
  let isStarting = true;
  let language;

  function drawBar() {
    const { done, total, isFailing } = progress;
    const words = SITE.words[settings.lang];
    bar.hidden = !isStarting && !isFailing && done === total;
    const label = isFailing ? h("span", { class: "alarm" }, words.noNetwork) : h("span", {}, words.loading);
    patch(bar, label, h("progress", { "aria-label": words.loading }));
    bar.lastChild.value = total ? (DOWNLOAD_SHARE * done) / total : 0;
  }

  function drawFirstScreen() {
    if (language === settings.lang) return;
    language = settings.lang;
    const first = SITE.firstScreens[language];
    const waiting = { seats: first.screen.seats, board: preview ?? [] };
    session.reply = { words: first.words, screen: isLinked || session.game ? waiting : first.screen };
    session.draw();
    drawBar();
  }

  // A change of language needs no Python.
  const changes = new MutationObserver(drawFirstScreen);
  changes.observe(document.documentElement, { attributeFilter: ["lang"] });
  drawFirstScreen();
  watchParts((now) => {
    progress = now;
    drawBar();
  });
  ready.then(({ failure }) => {
    changes.disconnect();
    isStarting = false;
    drawBar();
    if (failure) window.cannotRun(settings.lang, failure);
  });
}
