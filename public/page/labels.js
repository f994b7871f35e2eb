// The page's own words, in the language of the browser or the one that was chosen under Settings.

import { TRANSLATIONS } from "./translations.js";

export const LANGUAGES = { en: "English", de: "Deutsch", fr: "Français", es: "Español", ru: "Русский" };
const CHOICE = "briefroom-language";
const COLUMNS = ["de", "fr", "es", "ru"];

export const chosenLanguage = () => localStorage.getItem(CHOICE) ?? "";
export const chooseLanguage = (code) => localStorage.setItem(CHOICE, code);

export const language =
  [chosenLanguage(), ...navigator.languages].map((tag) => tag.slice(0, 2)).find((code) => code in LANGUAGES) ?? "en";

/** t("Saved {path}", { path }). Forms that are parted by | go by the number `n`: one, few (in Russian), and the rest. */
export function t(english, values = {}) {
  const forms = (TRANSLATIONS[english]?.[COLUMNS.indexOf(language)] ?? english).split("|");
  const form = forms[{ one: 0, few: 1 }[new Intl.PluralRules(language).select(values.n)]] ?? forms.at(-1);
  return form.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

export const dateAndTime = (seconds) =>
  new Date(seconds * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
