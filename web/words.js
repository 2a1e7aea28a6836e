// Loads the reader's language before any page is made. `src/server/languages.rs` gives it.

import { speakIn } from "/press/words.js";
import { recall, remember } from "./store.js";

export { t } from "/press/words.js";

const wanted = [recall("language", { code: "" }).code, ...navigator.languages].join();

/** @type {{ code: string, messages: import("/press/words.js").Messages, names: Record<string, string> }} */
export const language = await fetch(`/api/languages?${new URLSearchParams({ wanted })}`)
  .then((answer) => answer.json())
  .catch(() => ({ code: "en", messages: {}, names: {} }));

speakIn(language.code, language.messages);
document.documentElement.lang = language.code;

/** @param {string} code */
export function changeLanguage(code) {
  remember("language", { code });
  location.reload();
}
