// What is wrong with a file, line by line.

import { t } from "/lib/words.js";
import { el } from "/press/dom.js";

/** @import { Finding } from "/lib/wire.js" */

/**
 * @param {Finding[]} findings
 * @param {(section: number) => HTMLElement} [linkTo] Makes a link to a finding's section.
 */
export function findingList(findings, linkTo) {
  const items = findings.map((finding) => {
    const { severity, message, line, column, page, section, printed, repair } = finding;
    const inText = [line && t("line {0}", String(line)), column && t("column {0}", String(column))];
    const place = page ? t("Page {0}", String(page)) : inText.filter(Boolean).join(", ");
    return el(
      "li",
      { class: severity },
      el(
        "p",
        { class: "where" },
        el("b", {}, t(severity)),
        place,
        section ? linkTo?.(section) : null,
      ),
      el("p", {}, message.charAt(0).toUpperCase() + message.slice(1)),
      printed && el("p", {}, t("The file has "), el("code", {}, printed)),
      repair && el("p", {}, t("Perhaps it should be "), el("code", {}, repair)),
    );
  });
  return el("ul", { class: "findings" }, ...items);
}
