/** NumPy's default random generator, so that a link's `seed` gives the problem that it gives on a server. */

const MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;
/** @param {bigint} value */
const low32 = (value) => Number(BigInt.asUintN(32, value));

/** NumPy's `SeedSequence`: four words of 64 bits from a seed. @param {number} seed */
function seedWords(seed) {
  /** @type {(start: number, factor: number) => (value: number) => number} */
  const hasher = (state, factor) => (value) => {
    const mixed = Math.imul(value ^ state, (state = Math.imul(state, factor)));
    return (mixed ^ (mixed >>> 16)) >>> 0;
  };
  const hash = hasher(0x43b0d7e5, 0x931e8875);
  const pool = [low32(BigInt(seed)), low32(BigInt(seed) >> 32n), 0, 0].map(hash);
  for (let from = 0; from < 4; from++) {
    for (const to of [0, 1, 2, 3].filter((each) => each !== from)) {
      const mixed = Math.imul(0xca01f9dd, pool[to]) - Math.imul(0x4973f715, hash(pool[from]));
      pool[to] = (mixed ^ (mixed >>> 16)) >>> 0;
    }
  }
  const halves = [...pool, ...pool].map(hasher(0x8b51f9dd, 0x58f38ded)).map(BigInt);
  return [0, 2, 4, 6].map((at) => halves[at] | (halves[at + 1] << 32n));
}

/** PCG64 (O'Neill 2014). @param {number} seed */
export function generator(seed) {
  const [a, b, c, d] = seedWords(seed);
  const increment = (((c << 64n) | d) << 1n) | 1n;
  let state = increment + ((a << 64n) | b);
  const advance = () => (state = BigInt.asUintN(128, state * MULTIPLIER + increment));
  advance();
  function next() {
    const [bits, turn] = [BigInt.asUintN(64, advance() ^ (state >> 64n)), state >> 122n];
    return BigInt.asUintN(64, (bits >> turn) | (bits << (64n - turn)));
  }
  /** The unused half of the last 64 bits. @type {bigint | null} */
  let spare = null;
  const random = () => Number(next() >> 11n) / 2 ** 53;
  return {
    random,
    /** A whole number from 0 up to, but not including, `size`. @param {number} size */
    integer(size) {
      if (size === 1) return 0;
      for (;;) {
        const bits = spare ?? next();
        spare = spare === null ? bits >> 32n : null;
        const scaled = BigInt(low32(bits)) * BigInt(size);
        if (low32(scaled) >= 2 ** 32 % size) return Number(scaled >> 32n);
      }
    },
    /** From Beta(½, ½), by Jöhnk's method. */
    beta() {
      for (;;) {
        const [x, y] = [random() ** 2, random() ** 2];
        if (x + y <= 1) return x / (x + y);
      }
    },
  };
}
