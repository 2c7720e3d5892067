/** The page's entry on a published site. */

import { publishedClient } from "ntm/client/published/index.js";
import { start } from "ntm/tabs.js";

await start(publishedClient(String(document.body.dataset.static)));
