// The first request of a visit. Without the program's key or a guest's place, the page gets no further.

import { speakIn, t } from "/press/words.js";
import { insist, join, turnAway } from "./door.js";
import { storage } from "./storage.js";

/** @import { Memory } from "./wire.js" */

/** Holds the profile that this browser last chose, unless it is the owner's. */
const PROFILE = "dufresne-profile";

/**
 * The headers that say whose request it is.
 * @param {{ folder: string, id: number }} [profile]
 * @returns {Record<string, string>}
 */
export function signed(profile) {
  return profile ? { "dufresne-folder": profile.folder, "dufresne-profile": `${profile.id}` } : {};
}

/** @returns {Promise<Memory>} */
async function enter() {
  const chosen = storage.get(PROFILE) ?? undefined;
  const answer = await insist(() => fetch("/api/memory", { headers: signed(chosen) }));
  if (answer.ok) return answer.json();
  storage.remove(PROFILE);
  if (chosen && [410, 421].includes(answer.status)) return enter();
  // The languages are behind the key too, unless Dufresne shares.
  const spoken = await insist(() => fetch(`/api/languages?wanted=${navigator.languages}`));
  if (spoken.ok) {
    const { code, messages } = await spoken.json();
    speakIn(code, messages);
    document.documentElement.lang = code;
  }
  if (!spoken.ok || answer.status !== 401) return turnAway(t((await answer.json()).error));
  await join(new URLSearchParams(location.search).get("join") ?? "");
  history.replaceState(null, "", "/#/club");
  return enter();
}

export const visit = await enter();
export const isGuest = visit.who.is_guest;

// The key has become a cookie by now, and must not reach a bookmark or a copied link.
if (location.search) {
  const home = location.search.includes("join=") ? "#/club" : "";
  history.replaceState(null, "", location.pathname + (location.hash || home));
}

/** @param {number} id Of somebody at this computer. */
export function changeProfile(id) {
  if (id === 0) storage.remove(PROFILE);
  else storage.set(PROFILE, { folder: visit.folder, id });
  history.replaceState(null, "", "/");
  location.reload();
}
