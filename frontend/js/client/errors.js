/** A request that failed, and how to say so. */

import { hasString, t } from "ntm/core/i18n.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if nothing answered.
   * @param {{type: string, cause?: string, msg: string, loc: unknown[], ctx: Record<string, string | number>}} [detail]
   */
  constructor(status, detail) {
    super(detail?.msg);
    this.status = status;
    this.detail = detail;
  }

  /** Whether the same request may work later. */
  get isTemporary() {
    return !this.detail || this.status === 429;
  }

  /** The message in the page's language, or else the server's own English one. */
  get explanation() {
    if (!this.detail) return t("notice.noAnswer");
    const { type, cause = type, msg, loc, ctx } = this.detail;
    const path = loc.slice(1).join(".");
    const field = fieldName(loc.slice(1));
    if (hasString(`error.${cause}`)) return t(`error.${cause}`, { field, ...ctx });
    const sentence = msg.startsWith(`${path}: `) ? msg.slice(path.length + 2) : msg;
    return ["", "text", "file", "model", "id", "problem", "fields"].includes(path)
      ? sentence
      : `${field}: ${sentence}`;
  }
}

/** A path such as `problem.items.2.0` as a person would say it: "Item 3". @param {unknown[]} path */
function fieldName(path) {
  const at = path.findLastIndex((part) => typeof part === "string");
  const [name, index] = [String(path[at] ?? ""), path[at + 1]];
  const key = ["field", "edit", "setting"].map((group) => `${group}.${name}`).find(hasString);
  const words = key ? t(key) : name.replaceAll("_", " ");
  return typeof index === "number" ? `${words} ${index + 1}` : words;
}

/**
 * A refusal that the page makes itself, in the server's form.
 * @param {string} type
 * @param {Record<string, string | number>} ctx
 */
export const refusal = (type, ctx = {}) => new ApiError(422, { type, msg: type, loc: [], ctx });

/** A `catch` handler that turns a refusal into null, and rethrows other errors. @param {unknown} error */
export function nullIfRefused(error) {
  if (error instanceof ApiError && !error.isTemporary) return null;
  throw error;
}
