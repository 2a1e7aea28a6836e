// What the browser remembers between visits. Without storage, the app simply forgets.

const VERSION = 1;

/**
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function recall(name, defaults) {
  try {
    const stored = JSON.parse(localStorage.getItem(`dufresne.${name}`) ?? "null");
    return stored?.version === VERSION ? { ...defaults, ...stored.value } : defaults;
  } catch {
    return defaults;
  }
}

/**
 * @param {string} name
 * @param {object} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`dufresne.${name}`, JSON.stringify({ version: VERSION, value }));
  } catch {
    // Storage is full or switched off.
  }
}
