/** The client of a published site, held to the server's replies. */

import assert from "node:assert/strict";
import test from "node:test";

import { publishedClient } from "ntm/client/published/index.js";
import { generator } from "ntm/client/published/random.js";
import { upTo } from "ntm/core/trace.js";
import { connect } from "./support.js";

const TOLERANCE = 1e-4;
const server = await connect();
const site = publishedClient(process.env.NTM_VIZ_SITE);
const models = (await site.models()).filter(({ id, own }) => site.canRun(id) && !own);
const ntms = models.filter(({ kind }) => kind === "ntm");
const sizeFor = ({ task }) => ({ ngrams: 12, "associative-recall": 3 })[task] ?? 5;

/** Numbers above 1, such as β, are compared in proportion. */
function assertClose(found, wanted, path = "") {
  if (typeof wanted === "number") {
    const isClose = Math.abs(found - wanted) <= TOLERANCE * Math.max(1, Math.abs(wanted));
    if (!isClose) assert.fail(`${path} is ${found}, not ${wanted}`);
  } else if (wanted && typeof wanted === "object") {
    assert.equal(found?.length, wanted.length, `${path}.length`);
    if (ArrayBuffer.isView(wanted))
      wanted.forEach(
        (each, at) =>
          Math.abs(found[at] - each) <= TOLERANCE || assertClose(found[at], each, `${path}.${at}`),
      );
    else
      for (const [name, each] of Object.entries(wanted))
        assertClose(found?.[name], each, `${path}.${name}`);
  } else assert.equal(found ?? null, wanted, path);
}

async function assertSameRun(body) {
  const [found, wanted] = await Promise.all([site.run(body), server.run(body)]);
  // The page reads an answer from its bits, so the browser's trace does not spell it out.
  assertClose(
    found,
    { ...wanted, answer: null, expected: null },
    JSON.stringify(body).slice(0, 300),
  );
}

test("the comparison notices a small difference", () => {
  assert.throws(() => assertClose({ a: Float32Array.of(0.5002) }, { a: Float32Array.of(0.5) }));
  assert.throws(() => assertClose({}, { a: Float32Array.of(0.5) }));
});

test("every NTM and its plain LSTM run in the browser", () => {
  assert.deepEqual([ntms.length, models.length], [11, 17]);
});

for (const model of models) {
  test(`${model.id} gives the server's trace of a seeded problem`, async () => {
    await assertSameRun({ model: model.id });
    await assertSameRun({ model: model.id, problem: { length: sizeFor(model), seed: 7 } });
  });
}

for (const [seed, model] of ntms.entries()) {
  const base = { model: model.id, problem: { length: sizeFor(model), seed } };

  test(`${model.id} gives it under overrides and edits`, async () => {
    const { random } = generator(seed);
    const numbers = (count, scale = 1, offset = 0) =>
      upTo(count).map(() => scale * random() + offset);
    const shares = (count) =>
      numbers(count).map((each, _, all) => each / all.reduce((a, b) => a + b));
    const width = model.memory_width;
    const forced = [
      { head: "read:0", key: numbers(width, 2, -1), beta: 20 * random(), gate: random() },
      { head: "write:0", shift: shares(2 * model.shift_radius + 1), gamma: 0.5 + 3 * random() },
      { head: "write:0", erase: numbers(width), add: numbers(width, 2, -1) },
      { head: "read:0", weighting: shares(model.memory_locations) },
    ];
    for (const each of forced)
      await assertSameRun({ ...base, overrides: [{ ...each, from_step: 2, to_step: 4 }] });
    const edits = [
      { step: 3, location: 1, values: 0 },
      { step: 4, location: 2, values: numbers(width) },
    ];
    await assertSameRun({
      ...base,
      memory_edits: edits,
      fields: ["outputs", "memory"],
      steps: [2, 6],
    });
  });

  test(`${model.id} runs its program, and is explained alike`, async () => {
    const [found, wanted] = await Promise.all([site.explain(base), server.explain(base)]);
    for (const part of ["program", "contents", "probe", "actions"])
      assertClose(
        found[part],
        part === "contents"
          ? wanted[part].map((each) => ({ ...each, symbol: null }))
          : wanted[part],
        part,
      );
    assertClose(found.check, { ...wanted.check, forced_steps: null }, "check");
    // The browser traces fewer outputs to a source, but never to another one.
    found.sources.forEach((each, step) => assert.ok([null, wanted.sources[step]].includes(each)));
    await assertSameRun({ ...base, drive: "program" });
    await assertSameRun({ ...base, drive: "program", skip_lines: [wanted.program.length - 1] });
  });
}

test("an edited letter gets the same code, and a read the same origins", async () => {
  const base = { model: "copy", problem: { text: "图灵 Ada" }, memory_locations: 32 };
  await assertSameRun(base);
  const asked = { ...base, location: 2, step: 9, vector: "01100001" };
  assertClose(await site.code(asked), await server.code(asked));
  const read = { ...base, step: 12, head: "read:0" };
  assertClose((await site.provenance(read))[0], (await server.provenance(read))[0]);
  assert.deepEqual((await site.explain(base)).sources, (await server.explain(base)).sources);
});

test("the sandbox gives the same step", async () => {
  const body = {
    memory: [
      [1, 0],
      [0, 0],
      [-1, 0.5],
      [0, -1],
    ],
    previous: [0.7, 0.3, 0, 0],
    ...{ key: [0.2, -1], beta: 4, gate: 0.6, shift: [0.1, 0.2, 0.7], gamma: 2.5 },
    ...{ erase: [1, 0.3], add: [0.5, -0.5] },
  };
  assertClose(await site.sandbox(body), await server.sandbox(body));
});

test("what it cannot run is refused with a reason", async () => {
  const refusals = [
    [{ model: "copy-dnc", problem: { text: "Ada" } }, "needs_server"],
    [{ model: "private" }, "unknown_model"],
    [{ model: "copy", problem: { sequence: ["012"] } }, "not_a_problem"],
    [{ model: "copy", problem: { length: 10 ** 9 } }, "too_many_steps"],
  ];
  for (const [body, type] of refusals)
    await assert.rejects(site.run(body), ({ detail }) => detail.type === type);
});
