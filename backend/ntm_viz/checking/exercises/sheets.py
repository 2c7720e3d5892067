"""The exercises' files."""

from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from ntm_viz.checking.exercises import _words as words
from ntm_viz.checking.exercises._words import Language, Text


@dataclass(frozen=True)
class Blank:
    """A function to write. Its name and arguments are those of the readable machine."""

    name: str
    shapes: dict[str, str]
    returns: str
    solution: str

    def source(self, solved: bool) -> str:
        arguments = ", ".join(f"{name}: Tensor" for name in self.shapes)
        shapes = ", ".join(f"{name} {shape}" for name, shape in self.shapes.items())
        body = self.solution if solved else "raise NotImplementedError"
        about = f'"""{shapes} -> {self.returns}."""'
        return (
            f"def {self.name}({arguments}) -> Tensor:\n{indent(about, TAB)}\n{indent(body, TAB)}\n"
        )


@dataclass(frozen=True)
class Exercise:
    file: str
    english: str
    chinese: str
    formula: str
    blanks: tuple[Blank, ...]
    may_be_absent: bool = False
    """True if folders were handed out before it existed. They are graded without it."""

    def source(self, solved: bool = False) -> str:
        brief = "\n\n".join([self.english, self.chinese, indent(self.formula, TAB), HOW])
        functions = "\n\n".join(blank.source(solved) for blank in self.blanks)
        return f'"""{brief}\n"""\n\nimport torch\nfrom torch import Tensor\n\n\n{functions}'


TAB = "    "
HOW = """B is the batch, N the memory's locations, M their width. Use torch, for its gradients.
B 是批大小，N 是记忆的行数，M 是每行的宽度。请用 torch 运算，这样梯度才能传回。

Grade it / 评分:  ntm-viz exercises . --check"""

EXERCISES = (
    Exercise(
        "exercise_01_addressing.py",
        "Addressing by content (equation 5).\n\nA head has compared its key with every location. "
        "Turn those similarities into weights\nthat sum to 1. Large beta favours the best match.",
        "内容寻址（式 5）。读写头已经把键向量与记忆的每一行作了比较。\n"
        "请把这些相似度变成总和为 1 的权重；beta 越大，权重越集中在最相似的一行。",
        "w(i) = exp(beta * similarity(i)) / sum over j of exp(beta * similarity(j))",
        (
            Blank(
                "focus_by_content",
                {"similarity": "(B, N)", "beta": "(B, 1)"},
                "(B, N)",
                "return torch.softmax(beta * similarity, dim=-1)",
            ),
        ),
    ),
    Exercise(
        "exercise_02_shift.py",
        "The circular shift (equation 8).\n\n`shift` weighs the offsets -1, 0 and +1, in that "
        "order. +1 moves weight from location i\nto i + 1, and from the last round to the first.",
        "循环移位（式 8）。shift 依次是偏移 -1、0、+1 所占的比例。\n"
        "+1 把权重从第 i 行移到第 i + 1 行，最后一行的权重绕回第 0 行。",
        "shifted(i) = sum over j of gated(j) * s(i - j), with i - j taken modulo N",
        (
            Blank(
                "circular_shift",
                {"gated": "(B, N)", "shift": "(B, 3)"},
                "(B, N)",
                "radius = shift.shape[-1] // 2\n"
                "shifted = torch.zeros_like(gated)\n"
                "for column, offset in enumerate(range(-radius, radius + 1)):\n"
                "    shifted = shifted + shift[:, column, None] * gated.roll(offset, dims=-1)\n"
                "return shifted",
            ),
        ),
    ),
    Exercise(
        "exercise_03_memory.py",
        "Writing: erase, then add (equations 3 and 4).\n\nEach location changes as much as the "
        "head's weighting says. Return a new tensor.",
        "写入：先擦除，再添加（式 3 和式 4）。每一行改变多少，由写头在这一行的权重决定。\n"
        "请返回新的张量，不要修改传入的张量。",
        "erase:  M(i) * (1 - w(i) * erase_vector)\nadd:    M(i) + w(i) * add_vector",
        (
            Blank(
                "erase",
                {"memory": "(B, N, M)", "weighting": "(B, N)", "erase_vector": "(B, M)"},
                "(B, N, M)",
                "return memory * (1 - weighting[:, :, None] * erase_vector[:, None, :])",
            ),
            Blank(
                "add",
                {"memory": "(B, N, M)", "weighting": "(B, N)", "add_vector": "(B, M)"},
                "(B, N, M)",
                "return memory + weighting[:, :, None] * add_vector[:, None, :]",
            ),
        ),
    ),
    Exercise(
        "exercise_04_controller.py",
        "The controller's input.\n\nThe controller never sees the memory itself. It gets one "
        "vector: this step's input,\nfollowed by what the read heads returned at the step before.",
        "控制器的输入。控制器看不到记忆本身，它只得到一个向量：\n"
        "前面是这一步的输入，后面是读头在上一步读到的内容。",
        "seen(t) = [x(t), r(t - 1)]",
        (
            Blank(
                "controller_input",
                {"inputs": "(B, I)", "reads": "(B, R)"},
                "(B, I + R)",
                "return torch.cat([inputs, reads], dim=-1)",
            ),
        ),
    ),
    Exercise(
        "exercise_05_sharpening.py",
        "Sharpening (equation 9).\n\nEach shift blurs the weighting a little. Undo that with a "
        "power, and make the weights\nsum to 1 again. A weight of 0 stays 0.",
        "锐化（式 9）。每次移位都会让权重变模糊一点。\n"
        "请用乘方让它重新集中，再让总和回到 1。为 0 的权重仍然是 0。",
        "w(i) = shifted(i) ** gamma / sum over j of shifted(j) ** gamma",
        (
            Blank(
                "sharpen",
                {"shifted": "(B, N)", "gamma": "(B, 1)"},
                "(B, N)",
                "# Dividing by the largest first keeps the powers from all rounding to 0.\n"
                "powers = (shifted / shifted.amax(dim=-1, keepdim=True)) ** gamma\n"
                "return powers / powers.sum(dim=-1, keepdim=True)",
            ),
        ),
    ),
    Exercise(
        "exercise_06_cosine.py",
        "Cosine similarity (equation 6).\n\nCompare a key with every location. Memory may start "
        "at zero, where the formula is 0 / 0.\nGive 0 for a zero vector, and keep the gradient "
        "finite there.",
        "余弦相似度（式 6）。请把键向量与记忆的每一行作比较。\n"
        "记忆一开始可能全为零，这时公式是 0 / 0。遇到零向量时结果应为 0，梯度也必须是有限值。",
        "similarity(i) = key . M(i) / (|key| * |M(i)|)",
        (
            Blank(
                "cosine_similarity",
                {"key": "(B, M)", "memory": "(B, N, M)"},
                "(B, N)",
                "# The epsilon goes under the root, because the slope of sqrt at 0 is infinite.\n"
                "key_norm = (key.square().sum(dim=-1, keepdim=True) + 1e-8).sqrt()\n"
                "location_norms = (memory.square().sum(dim=-1) + 1e-8).sqrt()\n"
                "return (memory * key[:, None, :]).sum(dim=-1) / (key_norm * location_norms)",
            ),
        ),
        may_be_absent=True,
    ),
)


def write_sheets(folder: Path, solved: bool, language: Language = "en") -> list[str]:
    """Write the files, and return a line about each. A file with work in it is never replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    return [_write(exercise, folder / exercise.file, solved).to(language) for exercise in EXERCISES]


def _write(exercise: Exercise, path: Path, solved: bool) -> Text:
    wanted = exercise.source(solved).encode()
    found = path.read_bytes().replace(b"\r\n", b"\n") if path.exists() else None
    if found in (None, exercise.source().encode(), wanted):
        path.write_bytes(wanted)
        return words.WROTE.fill(path=path)
    aside = path.parent / "solutions" / path.name
    if not solved or aside.exists():
        return words.KEPT.fill(path=path)
    aside.parent.mkdir(exist_ok=True)
    aside.write_bytes(wanted)
    return words.KEPT_AND_SOLVED.fill(path=path, solution=aside)
