// What stands under the board in a book: the step buttons, and the ways off the main line.

import { el, fill } from "/press/dom.js";
import { button, icon, iconButton } from "../icons.js";
import { playAddress } from "../routes.js";

/** @import { Walk } from "./walk.js" */

/**
 * @typedef {object} Commands
 * @property {() => void} first
 * @property {() => void} back
 * @property {() => void} forward
 * @property {() => void} last
 * @property {() => void} autoplay
 * @property {() => void} flip
 * @property {() => void} hint
 * @property {() => void} nextVariation
 * @property {() => void} returnToText
 * @property {(step: number) => void} goTo
 */

export class Controls {
  #commands;
  #buttons;
  #playOn = el("a", { class: "quiet play-on" }, "Play on", el("span", {}, "from here"));
  /** The variations on offer, or the reader's own moves; it floats over the foot of the text. */
  detour = el("div", { class: "detour" });

  /** @param {Commands} commands */
  constructor(commands) {
    this.#commands = commands;
    this.#buttons = {
      first: iconButton("first", "First move", commands.first, "Home"),
      back: iconButton("back", "Back", commands.back, "←"),
      autoplay: iconButton("play", "Autoplay", commands.autoplay, "Space"),
      forward: iconButton("forward", "Forward", commands.forward, "→"),
      last: iconButton("last", "Last move", commands.last, "End"),
    };
    this.#buttons.forward.classList.add("forward");
    this.element = el(
      "div",
      { class: "controls" },
      iconButton("flip", "Flip the board", commands.flip, "F"),
      el("div", { class: "steps" }, ...Object.values(this.#buttons)),
      this.#playOn,
    );
  }

  /**
   * @param {Walk} walk
   * @param {{ game: string, solving: boolean, playing: boolean }} state
   */
  update(walk, { game, solving, playing }) {
    const { first, back, autoplay, forward, last } = this.#buttons;
    // Unlike `disabled`, this lets a button keep the keyboard's focus at the end of the line.
    for (const one of [first, back]) one.ariaDisabled = String(solving || walk.atStart);
    for (const one of [autoplay, forward, last]) one.ariaDisabled = String(solving || walk.atEnd);
    if (autoplay.ariaPressed !== String(playing)) fill(autoplay, icon(playing ? "pause" : "play"));
    autoplay.ariaPressed = String(playing);
    this.#playOn.href = playAddress({ game, fen: walk.scene.fen });
    fill(this.detour, ...(solving ? [] : this.#detours(walk)));
  }

  /** @param {Walk} walk */
  #detours(walk) {
    const { returnToText, goTo } = this.#commands;
    if (walk.own.length > 0) {
      const moves = walk.ownLabels().map((label, index) => {
        return el("span", { "aria-current": index + 1 === walk.ownShown && "step" }, `${label} `);
      });
      return [
        el("p", { class: "own" }, el("small", {}, "Your own moves"), ...moves),
        button("Return to the text", returnToText, { kind: "primary", icon: "undo" }),
      ];
    }
    const choices = walk.here.next.length > 1 ? walk.here.next : [];
    const inVariation = walk.branchPoint !== undefined;
    return [
      choices.length > 0 && el("small", {}, "Next"),
      ...choices.map((step) => button(walk.steps[step].label, () => goTo(step))),
      inVariation && button("Leave the variation", returnToText, { kind: "quiet", icon: "undo" }),
    ];
  }
}
