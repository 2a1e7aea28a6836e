// Saves what is typed into a field, shortly after each pause.

const PAUSE_MS = 500;

export class Typing {
  /** @type {(() => void) | null} */
  #unsaved = null;
  #timer = 0;
  #changed;

  /** @param {() => void} changed Called when there is something new to save. */
  constructor(changed) {
    this.#changed = changed;
  }

  get isSaved() {
    return this.#unsaved === null;
  }

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} control
   * @param {(text: string) => void} save
   */
  watch(control, save) {
    control.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#unsaved = () => save(control.value);
      this.#timer = window.setTimeout(() => this.flush(), PAUSE_MS);
      this.#changed();
    });
    control.addEventListener("blur", () => this.flush());
  }

  /** Saves now. It must come before any other change, which may move what the text belongs to. */
  flush() {
    this.forget()?.();
  }

  /** Gives up what is not yet saved, if anything is. */
  forget() {
    const save = this.#unsaved;
    this.#unsaved = null;
    clearTimeout(this.#timer);
    return save;
  }
}
