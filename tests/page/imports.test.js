/** ESLint keeps imports between folders running one way. This does the same between files. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

const ROOT = new URL("../../frontend/js/", import.meta.url);
const IMPORT = /^(?:import|export|}).*?"ntm\/([^"]+)";$/gm;

const imports = new Map(
  readdirSync(ROOT, { recursive: true })
    .filter((path) => path.endsWith(".js"))
    .map((path) => {
      const source = readFileSync(new URL(path, ROOT), "utf8");
      return [path.replaceAll("\\", "/"), [...source.matchAll(IMPORT)].map(([, name]) => name)];
    }),
);

/** Every module that loading this one loads. */
function loadedBy(entry) {
  const loaded = new Set(imports.get(entry));
  for (const name of loaded) for (const next of imports.get(name)) loaded.add(next);
  return loaded;
}

test("no module imports itself, however indirectly", () => {
  assert.deepEqual(
    [...imports.keys()].filter((name) => loadedBy(name).has(name)),
    [],
  );
});

test("every module is used", () => {
  const used = new Set(
    ["app.js", "published.js", "player.js"].flatMap((entry) => [entry, ...loadedBy(entry)]),
  );
  assert.deepEqual(
    [...imports.keys()].filter((name) => !used.has(name) && !name.endsWith("types.js")),
    [],
  );
});

test("the one-file player holds no page but Explore, and cannot reach a server", () => {
  const foreign = /^(pages\/(?!explore\/)|shell\/|client\/server)/;
  assert.deepEqual(
    [...loadedBy("player.js")].filter((name) => foreign.test(name)),
    [],
  );
});
