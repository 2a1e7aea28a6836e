// A book that is being written, and the changes on their way to the library.
// `src/server/editor.rs` answers. It draws nothing.

import { Failure, messageOf, request } from "../api.js";
import { notation } from "../settings.js";

/** @import { Entry, Revision, View } from "../books.js" */

/** @typedef {{ section: number, step: number }} Cursor */
/** @typedef {{ notes: string[], glyphs: number[] }} Annotation */
/** @typedef {{ do: string } & Record<string, unknown>} Edit See `Edit` in the library crate. */

/**
 * @typedef {object} Page The book, open at one section.
 * @property {string} title
 * @property {string} author
 * @property {string} summary
 * @property {Revision} revision
 * @property {Entry[]} outline
 * @property {Cursor} cursor
 * @property {View} view
 * @property {string} heading The section's own title, which may be empty.
 * @property {[string, string][]} tags
 * @property {string} result
 * @property {Annotation[]} annotations One for each step of the section's tree.
 */

/**
 * @typedef {object} Job
 * @property {Cursor} at
 * @property {{ edit: Edit } | { retrace: "undo" | "redo" } | null} action Null only reads.
 * @property {(page: Page) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** Browsers let only small requests outlive their page. */
const MOST_KEPT_ALIVE = 30_000;

export class Draft {
  /** @type {Page | undefined} */
  page;
  /** Why the changes in hand cannot be saved for now. */
  trouble = "";
  /** @type {Job[]} */
  #jobs = [];
  #isSending = false;
  #address;
  #listener;

  /**
   * @param {string} id
   * @param {object} listener
   * @param {(page: Page, asked: Cursor, isChange: boolean) => void} listener.arrived
   * @param {() => void} listener.statusChanged
   * @param {(lost: Edit[]) => void} listener.overtaken The book was changed elsewhere first.
   */
  constructor(id, listener) {
    this.#address = `/api/drafts/${encodeURIComponent(id)}`;
    this.#listener = listener;
  }

  get isSaved() {
    return this.#jobs.every((job) => job.action === null);
  }

  get isIdle() {
    return this.#jobs.length === 0;
  }

  /**
   * Reads the book, or changes it, after all that was asked before.
   * @param {Cursor} at
   * @param {Job["action"]} [action]
   * @returns {Promise<Page>} Fails if the program refuses. Waits while it cannot save.
   */
  ask(at, action = null) {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ at, action, resolve, reject });
      if (!this.trouble) this.resume();
      this.#listener.statusChanged();
    });
  }

  /** Works through what has been asked, also after trouble. */
  async resume() {
    if (this.#isSending) return;
    this.#isSending = true;
    this.trouble = "";
    for (let job = this.#jobs[0]; job && !this.trouble; job = this.#jobs[0]) {
      try {
        this.page = await this.#send(job);
        this.#jobs.shift();
        this.#listener.arrived(this.page, job.at, job.action !== null);
        job.resolve(this.page);
      } catch (error) {
        this.#fail(job, error);
      }
    }
    this.#isSending = false;
    this.#listener.statusChanged();
  }

  /**
   * @param {Job} job
   * @param {unknown} error
   */
  #fail(job, error) {
    const status = error instanceof Failure ? error.status : 400;
    if (status === 409) {
      const lost = this.#jobs.splice(0);
      this.#listener.overtaken(
        lost.flatMap(({ action }) => (action && "edit" in action ? [action.edit] : [])),
      );
      for (const { reject } of lost) reject(error);
    } else if (job.action && (status === 0 || status >= 500)) {
      this.trouble = messageOf(error);
    } else {
      this.#jobs.shift();
      job.reject(error);
    }
  }

  /**
   * @param {Job} job
   * @returns {Promise<Page>}
   */
  #send({ at, action }) {
    if (!action) {
      return request(
        `${this.#address}?section=${at.section}&step=${at.step}&notation=${notation()}`,
      );
    }
    const revision = this.page?.revision.number;
    const body = JSON.stringify({ revision, at, ...action, notation: notation() });
    const headers = { "content-type": "application/json" };
    const keepalive = body.length < MOST_KEPT_ALIVE;
    return request(this.#address, { method: "POST", headers, body, keepalive });
  }

  /** Deletes the book for good. */
  delete() {
    return request(this.#address, { method: "DELETE" });
  }
}
