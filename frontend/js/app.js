/** The page's entry on a server. */

import { serverClient } from "ntm/client/server.js";
import { start } from "ntm/tabs.js";

await start(serverClient);
