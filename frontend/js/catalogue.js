/** The tasks and machines that have a folder. Both entries import this list, which registers them. */

import { registerMachines } from "ntm/core/machines.js";
import { registerTasks } from "ntm/core/tasks.js";
import { dnc } from "ntm/machines/dnc/index.js";
import { lstm } from "ntm/machines/lstm/index.js";
import { memnet } from "ntm/machines/memnet/index.js";
import { neuralGpu } from "ntm/machines/neural-gpu/index.js";
import { ntm } from "ntm/machines/ntm/index.js";
import { transformer } from "ntm/machines/transformer/index.js";
import { addition } from "ntm/tasks/addition/index.js";
import { associativeRecall } from "ntm/tasks/associative-recall/index.js";
import { copy } from "ntm/tasks/copy/index.js";
import { multiplication } from "ntm/tasks/multiplication/index.js";
import { ngrams } from "ntm/tasks/ngrams/index.js";
import { path } from "ntm/tasks/path/index.js";
import { prioritySort } from "ntm/tasks/priority-sort/index.js";
import { repeatCopy } from "ntm/tasks/repeat-copy/index.js";
import { route } from "ntm/tasks/route/index.js";
import { stories } from "ntm/tasks/stories/index.js";

registerTasks([copy, repeatCopy, associativeRecall, ngrams, prioritySort]);
registerTasks([addition, multiplication, path, route, stories]);
// A task opens with a model of the earliest machine here that has one.
registerMachines([ntm, memnet, dnc, transformer, neuralGpu, lstm]);
