"""The successors' equations again, in float64 loops that share no code with the product.

Each takes the weights by name and the rescaled inputs, and yields one step's arrays at a time.
"""

import numpy as np


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    return np.exp(x - x.max()) / np.exp(x - x.max()).sum()


def linear(weights, name, x):
    return weights[f"{name}.weight"] @ x + weights.get(f"{name}.bias", 0)


def by_content(memory, key, beta):
    lengths = [np.sqrt(vector @ vector + 1e-8) for vector in (key, *memory)]
    return softmax(beta * memory @ key / lengths[0] / lengths[1:])


def dnc(weights, config, inputs, forced=()):
    n, m, readers = config.memory_locations, config.memory_width, range(config.read_heads)
    memory, link, reads = np.zeros((n, m)), np.zeros((n, n)), np.zeros((len(readers), m))
    usage, precedence, w = np.zeros((3, n))
    r, (hidden, cell) = np.zeros((len(readers), n)), np.zeros((2, config.controller_size))
    for x in inputs:
        gates = linear(weights, "controller.layer", np.concatenate([x, *reads, hidden]))
        admit, keep, emit, candidate = np.split(gates, 4)
        cell = sigmoid(keep) * cell + sigmoid(admit) * np.tanh(candidate)
        hidden = sigmoid(emit) * np.tanh(cell)
        sizes = [m, 1, m, m, 1, 1] + [m, 1, 1, 3] * len(readers)
        raw = np.split(linear(weights, "emit", hidden), np.cumsum(sizes)[:-1])
        betas = [1 + np.logaddexp(0, config.beta_scale * each) for each in (raw[1], *raw[7::4])]
        free = [dict(forced).get("free_gate", sigmoid(each)) for each in raw[8::4]]
        modes = [dict(forced).get("modes", softmax(each)) for each in raw[9::4]]

        usage = usage + w - usage * w
        for head in readers:
            usage = usage * (1 - free[head] * r[head])
        allocation, left = np.zeros(n), 1
        for location in sorted(range(n), key=lambda at: usage[at]):
            allocation[location], left = (1 - usage[location]) * left, left * usage[location]
        content, share = by_content(memory, np.tanh(raw[0]), betas[0]), sigmoid(raw[4])
        w = sigmoid(raw[5]) * (share * allocation + (1 - share) * content)
        memory = memory * (1 - np.outer(w, sigmoid(raw[2]))) + np.outer(w, np.tanh(raw[3]))
        link = np.array(
            [
                [
                    (i != j) * ((1 - w[i] - w[j]) * link[i, j] + w[i] * precedence[j])
                    for j in range(n)
                ]
                for i in range(n)
            ]
        )
        precedence = (1 - w.sum()) * precedence + w
        step = {"memory": memory, "usage": usage, "link": link, "precedence": precedence}
        step |= {"write_heads.0.allocation": allocation, "write_heads.0.weighting": w}
        for head in readers:
            found = by_content(memory, np.tanh(raw[6 + 4 * head]), betas[1 + head])
            ways = {"backward": link.T @ r[head], "content": found, "forward": link @ r[head]}
            r[head] = np.array(modes[head]) @ list(ways.values())
            reads[head] = r[head] @ memory
            own = ways | {"weighting": r[head].copy(), "vector": reads[head].copy()}
            step |= {f"read_heads.{head}.{name}": value for name, value in own.items()}
        features = np.concatenate([*reads, hidden])[: weights["output.weight"].shape[1]]
        yield step | {"outputs": sigmoid(linear(weights, "output", features))}


def normalised(weights, name, x):
    standard = (x - x.mean()) / np.sqrt(x.var() + 1e-5)
    return weights[f"{name}.weight"] * standard + weights[f"{name}.bias"]


def turns(time, size):
    return np.exp(1j * time / 10_000 ** (np.arange(0, size, 2) / size))


def transformer(weights, config, inputs):
    size, heads, cache = config.controller_size, config.read_heads, {}
    raw = (inputs - config.input_offset) / config.input_scale
    mark, numbers, said = raw[:, -1].nonzero()[0][0], [], None
    for time, row in enumerate(inputs):
        is_answering = config.feedback and time > mark and not raw[time].any()
        fed = said if is_answering and said is not None else np.zeros(config.output_size)
        x, number = linear(weights, "embed", row), time
        if config.feedback:
            x += weights["embed_output.weight"] @ fed
        if config.positions == "coupled" and time > mark:
            number = time - mark - 1 if config.alignment == "forwards" else 2 * mark - time
        numbers.append(number)
        step = {"position": number, "fed_back": fed}
        if config.positions == "sinusoidal":
            x[0::2] += turns(time, size).imag
            x[1::2] += turns(time, size).real
        for number in range(config.layers):
            layer, reads = f"layers.{number}.", []
            emitted = linear(
                weights, layer + "emit", normalised(weights, layer + "attention_norm", x)
            )
            for head, (q, k, v) in enumerate(emitted.reshape(3, heads, -1).swapaxes(0, 1)):
                if config.positions == "rotary":
                    q, k = (
                        (each.view(complex) * turns(time, len(q))).view(float) for each in (q, k)
                    )
                name = f"read_heads.{number * heads + head}."
                cache.setdefault(name, []).append((k, v))
                scores = np.array([q @ key for key, _ in cache[name]]) / np.sqrt(len(q))
                slopes = {"alibi": 256 ** -((head + 1) / heads), "coupled": 4 / 8 ** (head / heads)}
                scores -= slopes.get(config.positions, 0) * abs(np.array(numbers) - numbers[-1])
                if config.positions == "windowed" and number < config.layers - 1:
                    scores[: -(head + 2)] = -np.inf
                w = softmax(scores)
                reads.append(w @ [value for _, value in cache[name]])
                weighting = np.pad(w, (0, len(inputs) - len(w)))
                own = {
                    "query": q,
                    "keys": k,
                    "values": v,
                    "weighting": weighting,
                    "vector": reads[-1],
                }
                step |= {name + field: value for field, value in own.items()}
            x = x + linear(weights, layer + "merge", np.concatenate(reads))
            wide = linear(weights, layer + "widen", normalised(weights, layer + "network_norm", x))
            x = x + linear(weights, layer + "narrow", np.maximum(wide, 0))
        logits = linear(weights, "output", normalised(weights, "norm", x))
        said = np.sign(logits) if is_answering else None
        yield step | {"outputs": sigmoid(logits)}


def memnet(weights, config, inputs):
    """It yields nothing until the hops begin."""
    stored = [x[-1] > 0.5 for x in inputs].index(True)
    pairs = np.array([linear(weights, "store", x) for x in inputs[:stored]])
    if config.ages:
        pairs += weights["age_codes"][[min(age, config.ages - 1) for age in range(stored)][::-1]]
    (keys, values), query = np.split(pairs, 2, 1), linear(weights, "ask", inputs[stored])
    empty = config.memory_locations - stored
    for _ in inputs[stored + 1 :]:
        w = softmax(keys @ query)
        step = {"read_heads.0.query": query, "read_heads.0.weighting": np.pad(w, (0, empty))}
        query = linear(weights, "carry", query) + w @ values
        step |= {"memory": np.pad(pairs, ((0, empty), (0, 0))), "read_heads.0.vector": w @ values}
        yield step | {"outputs": sigmoid(linear(weights, "output", query))}


def neural_gpu(weights, config, inputs):
    """It yields nothing until the rounds begin."""
    stored, blank = [x[-1] > 0.5 for x in inputs].index(True), np.zeros(config.memory_width)
    strip = np.array(
        [np.tanh(linear(weights, "embed", x)) for x in inputs[:stored][::-1]] + [blank]
    )

    def convolved(name, cells):
        padded = [blank, *cells, blank]
        windows = [np.concatenate(padded[at : at + 3]) for at in range(len(cells))]
        return np.array([linear(weights, name, window) for window in windows])

    for digit in range(len(inputs) - stored - 1):
        raw, kept, third = convolved("gates", strip) + 1, strip.copy(), config.memory_width // 3
        gates = 0.5 + raw / 4 if config.diagonal_gates else 1.2 * sigmoid(raw) - 0.1
        keep, reset = np.split(np.clip(gates, 0, 1), 2, 1)
        candidate = convolved("candidate", reset * strip)
        if config.diagonal_gates:
            kept[:, :third] = np.array([blank, *strip[:-1]])[:, :third]
            kept[:, -third:] = np.array([*strip[1:], blank])[:, -third:]
        squashed = candidate.clip(-1, 1) if config.diagonal_gates else np.tanh(candidate)
        strip = keep * kept + (1 - keep) * squashed
        empty = config.memory_locations - len(strip)
        yield {
            "memory": np.pad(strip, ((0, empty), (0, 0))),
            "renewal": np.pad(1 - keep.mean(1), (0, empty)),
            "outputs": sigmoid(linear(weights, "output", strip[digit])),
        }
