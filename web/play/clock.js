// A pair of clocks, of which at most one runs.

/** @import { Side } from "/press/types.js" */
/** @import { Times } from "./types.js" */

export class Clock {
  #times;
  #onFlag;
  /** @type {Side | null} */
  #running = null;
  #since = 0;
  #alarm = 0;

  /**
   * @param {Times} times
   * @param {(side: Side) => void} onFlag
   */
  constructor(times, onFlag) {
    this.#times = { ...times };
    this.#onFlag = onFlag;
  }

  get running() {
    return this.#running;
  }

  /** @returns {Times} */
  read() {
    const [times, side] = [{ ...this.#times }, this.#running];
    if (side) times[side] = Math.max(0, Math.round(times[side] - performance.now() + this.#since));
    return times;
  }

  /**
   * Starts one side's clock, or stops both.
   * @param {Side | null} side
   * @param {Times} [times] What the clocks are set to first.
   */
  run(side, times = this.read()) {
    clearTimeout(this.#alarm);
    this.#times = { ...times };
    this.#running = side;
    this.#since = performance.now();
    if (!side) return;
    const check = () => (this.read()[side] > 0 ? this.run(side) : this.#onFlag(side));
    this.#alarm = window.setTimeout(check, times[side]);
  }
}

/**
 * A clock's face: `4:07`, with tenths in the last ten seconds.
 * @param {number} milliseconds
 */
export function face(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds < 10 ? `${whole}.${Math.floor(milliseconds / 100) % 10}` : whole;
}
