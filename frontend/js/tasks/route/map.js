/** A map of one-way links, and which routes it has. */

import { t } from "ntm/core/i18n.js";

/**
 * @typedef {[from: string, to: string]} Link
 * @typedef {import("ntm/core/types.js").Problem & {links?: Link[], start?: string, goal?: string,
 *   thinking_steps?: number}} RouteProblem
 */

/** The server's limits. */
export const [MOST_STATIONS, MOST_HOPS] = [16, 4];
const LETTERS = [..."ABCDEFGHJKLMNPQRSTUVWXYZ"];

/** In the order of first mention, which is that of the model's channels. @param {Link[]} links */
export const stationsOf = (links) => [...new Set(links.flat())];

/** Letters that name no station yet. @param {Link[]} links */
export function unusedNames(links) {
  const used = stationsOf(links).map((name) => name.toUpperCase());
  return LETTERS.filter((letter) => !used.includes(letter));
}

/**
 * How many links away each station is, for those that can be reached, the nearest first.
 * @param {Link[]} links
 * @param {string} start
 */
export function distancesFrom(links, start) {
  const found = new Map([[start, 0]]);
  for (const [here, hops] of found)
    for (const [from, to] of links) if (from === here && !found.has(to)) found.set(to, hops + 1);
  return found;
}

/**
 * The server refuses a goal that is out of reach, so the farthest that is in reach stands in for it.
 * @param {RouteProblem} asked
 * @returns {RouteProblem}
 */
export function runnable(asked) {
  const { links } = asked;
  if (!links) return asked;
  const start = links.find(([from]) => from === asked.start)?.[0] ?? links[0][0];
  const near = [...distancesFrom(links, start)].filter(([, hops]) => hops && hops <= MOST_HOPS);
  const [goal] = near.find(([name]) => name === asked.goal) ?? near[near.length - 1];
  return start === asked.start && goal === asked.goal ? asked : { ...asked, start, goal };
}

/**
 * @param {RouteProblem} asked
 * @param {RouteProblem} ran
 */
export function shortfall({ links = [], start, goal }, ran) {
  const stations = stationsOf(links);
  if (!start || !goal || !stations.includes(start) || !stations.includes(goal)) return "";
  if (start === ran.start && goal === ran.goal) return "";
  const hops = distancesFrom(links, start).get(goal);
  const why = hops === undefined ? "unreachable" : hops ? "tooFar" : "there";
  const instead = t("route.instead", { start: String(ran.start), goal: String(ran.goal) });
  return `${t(`route.${why}`, { start, goal, hops: hops ?? 0, most: MOST_HOPS })} ${instead}`;
}

/**
 * The map with more links, each from a station in turn: to a new one while there is room, and then
 * back to the start. Neither kind makes a route shorter.
 * @param {RouteProblem} problem
 * @param {number} size
 * @returns {RouteProblem | null} Null if there is no room for so many.
 */
export function withSize(problem, size) {
  const links = problem.links?.slice(0, size) ?? [];
  while (links.length < size) {
    const [stations, start] = [stationsOf(links), problem.start ?? links[0][0]];
    const isOpen = (/** @type {string} */ name) =>
      name !== start && !links.some(([from, to]) => from === name && to === start);
    const isFull = stations.length >= MOST_STATIONS;
    const from = isFull
      ? stations.findLast(isOpen)
      : stations[(7 * links.length) % stations.length];
    if (!from) return null;
    links.push([from, isFull ? start : unusedNames(links)[0]]);
  }
  return { ...problem, links };
}
