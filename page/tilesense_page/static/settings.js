// What the user has chosen for every game: the language, the theme, and how plays are picked.
import { inBrowser } from "./storage.js";

function browsersLanguage() {
  const tag = navigator.languages.find((each) => /^(en|zh)\b/i.test(each)) ?? "en";
  if (!/^zh/i.test(tag)) return "en";
  return /hant|-tw|-hk|-mo/i.test(tag) && !/hans/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

export const settings = {
  lang: inBrowser.get("lang", document.documentElement.dataset.language ?? browsersLanguage()),
  theme: inBrowser.get("theme", ""),
  // Format 2 stored them as "wishes".
  preferences: inBrowser.get("preferences", inBrowser.get("wishes", {})),
};

export function choose(name, value) {
  if (JSON.stringify(settings[name]) === JSON.stringify(value)) return;
  settings[name] = value;
  inBrowser.set(name, value);
  applySettings();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", applySettings);

export function applySettings() {
  document.documentElement.lang = settings.lang;
  document.documentElement.dataset.theme = settings.theme || (prefersDark.matches ? "dark" : "light");
}
