/** Places for a map's stations, such that those few links apart are near each other. */

import { total, upTo } from "ntm/core/trace.js";
import { distancesFrom, stationsOf } from "ntm/tasks/route/map.js";

/** @import {Link} from "ntm/tasks/route/map.js" */
/** @typedef {Map<string, number[]>} Places By station. A link is about 1 long. */

const [ROUNDS, TRIES] = [80, 6];
/** How many links apart two stations count as, if no link joins their parts of the map. */
const APART = 3;

/**
 * Stress majorisation (Gansner et al. 2004). Returns the stress that is left.
 * @param {number[][]} points Moved in place.
 * @param {number[][]} wanted The distance that each pair should have.
 */
function relax(points, wanted) {
  let stress = 0;
  for (let round = 0; round < ROUNDS; round++) {
    stress = 0;
    points.forEach(([x, y], i) => {
      const sum = [0, 0, 0];
      points.forEach(([u, v], j) => {
        if (i === j) return;
        const [apart, weight] = [Math.hypot(x - u, y - v) || 1e-6, wanted[i][j] ** -2];
        sum[0] += weight * (u + (wanted[i][j] * (x - u)) / apart);
        sum[1] += weight * (v + (wanted[i][j] * (y - v)) / apart);
        sum[2] += weight;
        stress += weight * (apart - wanted[i][j]) ** 2;
      });
      points[i] = [sum[0] / sum[2], sum[1] / sum[2]];
    });
  }
  return stress;
}

/**
 * The points turned so that they are widest from left to right, and links mostly point right.
 * @param {number[][]} points
 * @param {number[][]} links Pairs of indices.
 */
function levelled(points, links) {
  const [cx, cy] = [0, 1].map((axis) => total(points.map((each) => each[axis])) / points.length);
  const centred = points.map(([x, y]) => [x - cx, y - cy]);
  const [across, apart] = [
    total(centred.map(([x, y]) => 2 * x * y)),
    total(centred.map(([x, y]) => x * x - y * y)),
  ];
  const angle = Math.atan2(across, apart) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = centred.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
  const way = Math.sign(total(links.map(([from, to]) => turned[to][0] - turned[from][0]))) || 1;
  return turned.map(([x, y]) => [way * x, y]);
}

/**
 * @param {Link[]} links
 * @param {Places} before The places of the map before an edit. They are kept as far as can be.
 * @returns {Places}
 */
export function layOut(links, before = new Map()) {
  const stations = stationsOf(links);
  const bothWays = links.flatMap(
    ([from, to]) =>
      /** @type {Link[]} */ ([
        [from, to],
        [to, from],
      ]),
  );
  const wanted = stations.map((station) => {
    const found = distancesFrom(bothWays, station);
    return stations.map((other) => found.get(other) ?? APART);
  });
  /** @type {(turn: number) => number[][]} */
  const spiral = (turn) =>
    stations.map((_, i) =>
      [Math.cos(turn * i), Math.sin(turn * i)].map((v) => v * Math.sqrt(i + 1)),
    );
  const tries = upTo(TRIES).map((attempt) => {
    const points = spiral(0.9 + 0.37 * attempt);
    return { points, stress: relax(points, wanted) };
  });
  const [fresh] = tries.sort((a, b) => a.stress - b.stress);
  const kept = stations.map((name, i) => before.get(name) ?? fresh.points[i]);
  const isEdit = stations.filter((name) => !before.has(name)).length <= Number(before.size > 1);
  const points =
    isEdit && relax(kept, wanted) < 2 * fresh.stress + 1
      ? kept
      : levelled(
          fresh.points,
          links.map((link) => link.map((name) => stations.indexOf(name))),
        );
  return new Map(stations.map((name, i) => [name, points[i]]));
}
