// Says that a diagram is rebuilt, and leads to the other positions that fit its moves.

import { iconButton } from "/components/icons.js";
import { t } from "/lib/words.js";
import { el } from "/press/dom.js";

/** @import { OpenSection } from "/lib/wire.js" */

/**
 * @param {OpenSection} section
 * @param {number} shown 0 is the book's own choice.
 * @param {(candidate: number) => void} show
 */
export function candidateBar({ origin, added, candidates, exercise }, shown, show) {
  if (!origin) return null;
  const count = candidates + 1;
  const made =
    origin === "composed" ? t("Composed to fit the text.") : t("Rebuilt from the moves.");
  const boxes =
    added.length > 0
      ? ` ${exercise ? t("The added pieces are boxed after your attempt.") : t("They do not prove the boxed pieces.")}`
      : "";
  const turn = (/** @type {number} */ by) => () => show((shown + by + count) % count);
  const browser = [
    iconButton("back", t("Previous candidate"), turn(-1)),
    el("span", {}, t("Position {0} of {1}", shown + 1, count)),
    iconButton("forward", t("Next candidate"), turn(1)),
  ];
  return el(
    "div",
    { class: "candidates" },
    el("p", {}, made, origin === "rebuilt" && boxes),
    count > 1 && el("div", {}, ...browser),
  );
}
