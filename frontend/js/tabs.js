/** The list of pages, which both of the site's entries start. */

import "ntm/catalogue.js";
import { useClient } from "ntm/client/index.js";
import { compare } from "ntm/pages/compare/definition.js";
import { comparePage } from "ntm/pages/compare/index.js";
import { explore } from "ntm/pages/explore/definition.js";
import { ExplorePage } from "ntm/pages/explore/index.js";
import { ownTracePage } from "ntm/pages/explore/own-trace/index.js";
import { lesson } from "ntm/pages/lesson/definition.js";
import { lessonPage } from "ntm/pages/lesson/index.js";
import { recordedTrainingPage } from "ntm/pages/lesson/recorded-training.js";
import { sandbox } from "ntm/pages/sandbox/definition.js";
import { sandboxPage } from "ntm/pages/sandbox/index.js";
import { train } from "ntm/pages/train/definition.js";
import { trainPage } from "ntm/pages/train/index.js";
import { startSite } from "ntm/shell/start.js";

/**
 * The types of the keys that the pages add to the scene.
 * @typedef {import("ntm/pages/explore/definition.js").Keys
 *   & import("ntm/pages/compare/definition.js").Keys
 *   & import("ntm/pages/sandbox/definition.js").Keys
 *   & import("ntm/pages/train/definition.js").Keys
 *   & import("ntm/pages/lesson/definition.js").Keys} PageKeys
 */

/** @param {import("ntm/client/index.js").Client} client */
export async function start(client) {
  // The markup already says why, and going on would replace that sentence with a broken page.
  if (document.querySelector(".too-old")?.getClientRects().length) throw new Error("Old browser");

  useClient(client);
  await startSite([
    [explore, (site) => new ExplorePage(site), ownTracePage],
    [compare, comparePage],
    [sandbox, sandboxPage],
    [train, trainPage, recordedTrainingPage],
    [lesson, lessonPage],
  ]);
}
