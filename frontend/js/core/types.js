/**
 * The shapes that modules share. See docs/api.md for what the server's fields mean.
 *
 * @typedef {{data: Float32Array, shape: number[]}} Grid An array, time first.
 * @typedef {"write" | "read"} Side
 * @typedef {"similarity" | "content" | "gated" | "shifted" | "sharpened" | "weighting"} Stage
 * @typedef {Record<Stage | "initial_weighting" | "key" | "beta" | "gate" | "shift" | "gamma"
 *   | "erase" | "add" | "vector", Grid>} Head
 *
 * @typedef {object} Problem What any task's problem may have. A task's folder adds its own fields.
 * @property {string[]} [sequence]
 * @property {string} [text]
 * @property {number} [length]
 * @property {number} [seed]
 *
 * @typedef {{name: string, least: number, most: number, default: number}} Option
 * @typedef {{alphabet: string[], answer_alphabet: string[], has_end: boolean, chance: number,
 *   has_own_draw: boolean, per_step?: number, last_symbol?: number | null}} Symbols
 * @typedef {object} Task
 * @property {Symbols | null} [symbols] Present if its vectors are one-hot symbols.
 * @property {string} name
 * @property {string} description
 * @property {[number, number]} lengths
 * @property {number[]} skipped_lengths
 * @property {boolean} has_targets
 * @property {[number, number]} training_lengths
 * @property {number} example_length
 * @property {number | null} vector_width
 * @property {boolean} takes_text
 * @property {string[]} input_marks
 * @property {string[]} output_marks
 * @property {Option[]} options
 * @property {{properties: object}} problem The schema of its problems.
 *
 * @typedef {object} Trace
 * @property {string} model
 * @property {string} kind
 * @property {({head: string, from_step?: number, to_step?: number | null} & Record<string, any>)[]} overrides
 * @property {"controller" | "program"} [drive] What moved the heads.
 * @property {number[]} [skip_lines]
 * @property {string} task
 * @property {Problem | null} problem
 * @property {[number, number]} steps
 * @property {number} total_steps
 * @property {number | null} memory_locations
 * @property {Symbols | null} [symbols]
 * @property {number | null} [accuracy] The share of bits or symbols right.
 * @property {string | string[] | null} [answer]
 * @property {string | string[] | null} [expected]
 * @property {number | null} bit_errors Null on symbols.
 * @property {number | null} cost_bits
 * @property {number | null} optimal_cost_bits
 * @property {{step: number, location: number, values: number[]}[]} memory_edits
 * @property {Grid} inputs
 * @property {Grid} outputs
 * @property {Grid | null} targets
 * @property {Grid | null} optimal
 * @property {Grid | null} scored
 * @property {Grid} controller
 * @property {Grid} [hidden] The hidden state of a machine that has no controller.
 * @property {Grid} initial_memory
 * @property {Grid} memory
 * @property {Head[]} write_heads
 * @property {Head[]} read_heads
 * @property {import("ntm/draw/differences.js").Check} [check] Only on a trace from a file.
 *
 * @typedef {{source: "write" | "edit" | "initial", step: number | null, head: string | null,
 *   vector: number[], share: number}} Part
 * @typedef {{sequences: number, cost_bits: number}} CurvePoint
 * @typedef {{length: number, options: Record<string, number>, memory_locations: number | null,
 *   sequences: number, wrong_bits: number | null, cost_bits: number,
 *   optimal_cost_bits: number | null, accuracy: number | null,
 *   exact: number | null, chance: number | null}} Score
 * @typedef {Score & {chance_wrong_bits: number | null, other_seeds: Score[]}} SizePoint
 *
 * @typedef {object} Model
 * @property {string} id
 * @property {string} name
 * @property {boolean} own
 * @property {string} task
 * @property {string} kind
 * @property {number | null} shift_radius
 * @property {"lstm" | "feedforward" | null} controller
 * @property {number | null} memory_locations
 * @property {number | null} memory_width
 * @property {boolean} learned_memory
 * @property {number} parameters
 * @property {number} state_numbers
 * @property {number} state_growth
 * @property {number} read_heads
 * @property {number} write_heads
 * @property {number} max_steps
 * @property {number | null} max_locations
 * @property {number} controller_size
 * @property {string[]} aids
 * @property {boolean} [best_of_several]
 * @property {string[]} [differs_from_paper]
 * @property {Score[]} scores
 * @property {boolean} scoring Whether its scores are still being measured.
 * @property {[number, number]} training_lengths
 * @property {{sequences: number, cpu_seconds: number}} training
 * @typedef {Model & {curve: CurvePoint[], error_by_size: Score[], by_size: SizePoint[]}} ModelDetail
 *
 * @typedef {object} Offer A machine that Train offers for a task.
 * @property {string} kind
 * @property {string[]} settings
 * @property {Record<string, string[]>} choices The values of those settings that are menus.
 * @property {Record<string, [string, string]>} only_if The setting and value that each depends on.
 * @property {boolean} has_habits
 * @property {boolean | null} learns Whether it races its starts by default. Null if it has none.
 * @property {string | null} unsuited The code of the reason why it cannot learn the task.
 * @property {string | null} message That reason, in English.
 *
 * @typedef {{number: number, start: string, state: "racing" | "dropped" | "kept", leads: boolean,
 *   sequences: number, accuracy: number[]}} Entrant
 * @typedef {{round: number, lengths: number[], chance: number, tried: number, solved: boolean,
 *   field: Entrant[], results: {number: number, sequences: number, accuracy: number}[]}} Standings
 *
 * @typedef {object} Training
 * @property {Standings | null} standings Present once a race of starts has begun.
 * @property {boolean} training_rival
 * @property {string} id
 * @property {"running" | "finished" | "stopped" | "failed"} status
 * @property {Record<string, unknown> & {task: string, kind?: string, lengths?: [number, number] | null,
 *   options?: Record<string, string | boolean>}} settings
 * @property {string} model
 * @property {string | null} rival
 * @property {boolean} scoring
 * @property {boolean} deleted Whether its saved model has been deleted since.
 * @property {{sequences: number, lengths: [number, number] | null} | null} checkpoint
 * @property {Record<string, string>} context The values that fill its error message.
 * @property {number} sequences
 * @property {number} seconds
 * @property {CurvePoint[]} curve
 * @property {CurvePoint[]} race_curve
 * @property {{seed: number, curve: CurvePoint[]}[]} seed_curves
 * @property {CurvePoint[]} median_curve
 * @property {{name: "write_walks" | "read_follows" | "generalises", sequences: number,
 *   length: number}[]} milestones
 * @property {string[]} watched The milestones that its machine could reach.
 * @property {number | null} longest
 * @property {string[]} snapshots
 * @property {string | null} reason
 * @property {string | null} cause
 * @property {string | null} message
 *
 * @typedef {object} Change One intervention, as the page lists it.
 * @property {"beta" | "gate" | "shift" | "gamma" | "pin" | "wipe" | "put" | "write_gate"
 *   | "allocation_gate" | "free_gate" | "modes" | "program" | "notes"} kind
 * @property {string} head Such as "read:0", or "all".
 * @property {number | number[]} value A location, for a pin, a wipe or a put. For letting the
 *   program drive, the lines that are struck out.
 * @property {string} [vector] The bits whose code a put writes there.
 * @property {number} from
 * @property {number | null} to Null for the end of the run.
 *
 * @typedef {object} Shown The run on screen, with all that is known about it.
 * @property {Trace} trace
 * @property {Trace | null} untouched The same run without interventions, if it has any.
 * @property {Problem | null} problem The trace's problem, or an edit that the server has yet to run.
 * @property {Problem} [unmet] What the user asked for, if `problem` is only as much of it as can run.
 * @property {Record<string, number>} [names] The number given to each name in the typed input.
 * @property {boolean} [failed] Whether the request for the scene failed, so that the trace is older.
 * @property {Part[]} parts The writes that the read in focus came from.
 * @property {number} [readStep] The step of that read, which may be one before the output's.
 * @property {boolean} fresh Whether the trace is of the scene as it is now.
 * @property {import("ntm/core/explanation.js").Explanation | null} explanation Null until it has loaded.
 * @typedef {{model: Model, trace: Trace | null}} Rival A plain LSTM, and its run of the same problem
 *   once that has come.
 * @typedef {Shown & {explaining: boolean, model: Model | null, task: Task, rival?: Rival}} ShownWithModel
 *   `explaining` is true while the explanation is still to come.
 *
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {{from: number, to: number, blend: number}} Frame A moment between two steps.
 */

export {};
