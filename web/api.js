// Asking the program. `src/server/` answers.

import { notation } from "./settings.js";
import { language, t } from "./words.js";

/** @import { Position, Refusal, Square } from "/press/types.js" */
/** @import { Finding } from "./findings.js" */

const POSITIONS_KEPT = 300;

/** A request that failed, with a message fit to show. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 when the program did not answer.
   * @param {Finding[]} [findings]
   */
  constructor(message, status, findings = []) {
    super(message);
    this.status = status;
    this.findings = findings;
  }
}

/**
 * @param {string} address
 * @param {RequestInit} [init]
 * @returns {Promise<any>} The JSON answer.
 * @throws {Failure}
 */
export async function request(address, init) {
  return (await requestFile(address, init)).json();
}

/**
 * Like {@link request}, for an answer that need not be JSON.
 * @param {string} address
 * @param {RequestInit} [init]
 */
export async function requestFile(address, init) {
  const response = await fetch(address, init).catch(() => {
    throw new Failure(t("Dufresne is not answering. Start it again, then try once more."), 0);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  const message = answer?.error
    ? t(answer.error)
    : t("The request failed with status {0}.", response.status);
  throw new Failure(message, response.status, answer?.findings);
}

/**
 * Posts a JSON object, to which the reader's `notation` and `language` are added.
 * @param {string} address
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} The JSON answer.
 */
export async function post(address, body, signal) {
  return (await postForFile(address, body, signal)).json();
}

/**
 * Like {@link post}, for an answer that need not be JSON.
 * @param {string} address
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export function postForFile(address, body, signal) {
  return requestFile(address, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ notation: notation(), language: language.code, ...body }),
    signal,
  });
}

/** @type {Map<string, Promise<Position>>} */
const positions = new Map();

/**
 * A position with its legal moves.
 * @param {string} game
 * @param {string} [fen] The start position by default.
 * @returns {Promise<Position>}
 */
export function position(game, fen) {
  const spelling = { notation: notation(), language: language.code };
  const query = String(new URLSearchParams({ game, ...(fen && { fen }), ...spelling }));
  const known = positions.get(query);
  if (known) return known;
  if (positions.size >= POSITIONS_KEPT) positions.clear();
  const asked = request(`/api/position?${query}`);
  positions.set(query, asked);
  asked.catch(() => positions.delete(query));
  return asked;
}

/**
 * What the rules say of taking a piece along a path, or of a move as it was typed.
 * @param {string} game
 * @param {string} fen
 * @param {{ path: Square[] } | { text: string }} tried
 * @returns {Promise<{ refusal: Refusal | null, move: string | null, path: Square[] | null }>}
 */
export function attempt(game, fen, tried) {
  return post("/api/attempt", { game, fen, ...tried });
}

/**
 * What to tell the reader about something thrown.
 * @param {unknown} error
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
