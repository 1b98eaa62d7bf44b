// The build puts this into the first page, after `SITE`. Old browsers must be able to run it, to say that they are too old.
window.cannotRun = function (language, detail) {
  var words = document.createElement("p");
  words.lang = language;
  words.setAttribute("role", "alert");
  words.style.cssText = "position: fixed; top: 0; left: 0; right: 0; bottom: 0; z-index: 9; padding: 24px; color: #000; background: #fff";
  words.textContent = SITE.cannotRun[language];
  document.body.appendChild(words);
  if (detail) console.error(detail);
};

(function () {
  function language() {
    var tag = navigator.language || "";
    if (!/^zh/i.test(tag)) return /^en/i.test(tag) ? "en" : document.documentElement.lang;
    return /hant|-tw|-hk|-mo/i.test(tag) && !/hans/i.test(tag) ? "zh-Hant" : "zh-Hans";
  }

  // A browser may still hold the first page of an older build, whose files are gone.
  function fetchAnew() {
    fetch(location.href, { cache: "reload" })
      .then(function (response) { return response.text(); })
      .then(function (page) { if (page.indexOf(SITE.version) < 0) location.reload(); });
  }

  var canRun = window.WebAssembly && window.Worker && window.DecompressionStream && window.HTMLDialogElement && [].findLast;
  if (!canRun) return window.cannotRun(language());
  var app = document.createElement("script");
  app.type = "module";
  app.src = SITE.app;
  app.onerror = fetchAnew;
  document.head.appendChild(app);
})();
