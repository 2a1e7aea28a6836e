// What somebody sees who is not let in yet: the form to join, or why they cannot.

import { el, fill } from "/press/dom.js";
import { spoken, t } from "/press/words.js";
import { pause } from "./pause.js";

/** @import { Child } from "/press/dom.js" */
/** @import { AtTheDoor } from "./wire.js" */

const KNOCK_MS = 1500;

const door = el("main");

/**
 * @param {string} title
 * @param {Child[]} content
 */
function show(title, ...content) {
  const sign = el("img", { src: "/icon.svg", alt: "Dufresne" });
  fill(door, el("div", { class: "notice door" }, sign, el("h1", {}, title), ...content));
  document.body.append(door);
}

/**
 * @param {string} cause
 * @returns {Promise<never>}
 */
export function turnAway(cause) {
  show(t("Dufresne cannot let you in"), el("p", { role: "alert" }, cause));
  return new Promise(() => {});
}

/**
 * Asks until the program answers, and meanwhile says that it does not.
 * @param {() => Promise<Response>} ask
 */
export async function insist(ask) {
  for (;;) {
    const answer = await ask().catch(() => null);
    if (answer) {
      door.remove();
      return answer;
    }
    if (!door.isConnected) turnAway("Dufresne is not answering. Start it again.");
    await pause(KNOCK_MS);
  }
}

/**
 * @param {object} [joining]
 * @returns {Promise<AtTheDoor>}
 */
async function knock(joining) {
  const headers = { "content-type": "application/json", "dufresne-language": spoken() };
  const init = joining && { method: "POST", headers, body: JSON.stringify(joining) };
  const answer = await fetch("/api/club/door", init).catch(() => null);
  if (!answer) throw new Error(t("The host’s computer is out of reach."));
  const said = await answer.json();
  if (!answer.ok) throw new Error(t(said.error));
  return said;
}

/**
 * @param {string} invitation
 * @param {string} complaint
 * @returns {Promise<AtTheDoor>}
 */
function askName(invitation, complaint) {
  const [name, code] = [
    el("input", { type: "text", required: true, maxlength: 40, autocomplete: "given-name" }),
    el("input", { type: "text", required: true, value: invitation, autocapitalize: "characters" }),
  ];
  const codeField = el("label", { class: "field" }, el("span", {}, t("Invitation")), code);
  codeField.hidden = invitation !== "";
  const trouble = el("div", { class: "trouble", role: "alert" }, complaint);
  const send = el("button", { class: "primary" }, t("Join"));
  const nameField = el("label", { class: "field" }, el("span", {}, t("Your name")), name);
  const form = el("form", {}, nameField, codeField, trouble, send);
  show(
    t("Welcome to the club"),
    el("p", {}, t("The host and the other guests see your name.")),
    form,
  );
  name.focus();
  return new Promise((resolve) =>
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      send.disabled = true;
      await knock({ invitation: code.value, name: name.value }).then(resolve, (error) => {
        fill(trouble, error.message);
        codeField.hidden = false;
      });
      send.disabled = false;
    }),
  );
}

/**
 * Waits for the host's answer to a claim.
 * @param {AtTheDoor} state
 */
async function waitForHost(state) {
  let [now, isGivenUp] = [state, false];
  const onclick = () => {
    isGivenUp = true;
  };
  show(
    t("This name is taken"),
    el("p", {}, t("If it is yours, show the host this number.")),
    el("p", { class: "claim", role: "status" }, String(state.claim)),
    el("button", { type: "button", class: "plain", onclick }, t("Take another name")),
  );
  while (now.claim && !isGivenUp) {
    await pause(KNOCK_MS);
    now = await knock().catch(() => now);
  }
  return {
    isIn: now.is_in,
    complaint: isGivenUp ? "" : t("The host has not let you in under this name."),
  };
}

/**
 * Returns once this device is a guest's.
 * @param {string} invitation As the address has it.
 */
export async function join(invitation) {
  let state = await knock().catch(() => ({ is_in: false, claim: null }));
  while (!state.is_in) {
    const { isIn, complaint } = state.claim
      ? await waitForHost(state)
      : { isIn: false, complaint: "" };
    if (isIn) break;
    state = await askName(invitation, complaint);
  }
  door.remove();
}
