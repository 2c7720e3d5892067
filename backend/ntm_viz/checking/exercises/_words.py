"""All that `ntm-viz exercises` prints, in both languages. The Chinese is model-written."""

import locale
import warnings
from contextlib import suppress
from typing import Literal, NamedTuple

Language = Literal["en", "zh-CN"]
_GETTEXT_ORDER = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def users_language() -> Language:
    """Chinese in any Chinese locale, and English in any other, or in one that Python lacks."""
    name = None
    # Its suggested replacement, `getlocale`, ignores LANGUAGE and any locale that is not installed.
    with (
        warnings.catch_warnings(action="ignore", category=DeprecationWarning),
        suppress(ValueError),
    ):
        name, _ = locale.getdefaultlocale(_GETTEXT_ORDER)
    return "zh-CN" if name and name.startswith("zh") else "en"


class Text(NamedTuple):
    english: str
    chinese: str

    def fill(self, **values: object) -> "Text":
        """Fill the blanks. A value that is a `Text` goes into each language in that language."""
        both = {name: v if isinstance(v, Text) else (v, v) for name, v in values.items()}
        return Text(
            self.english.format_map({name: pair[0] for name, pair in both.items()}),
            self.chinese.format_map({name: pair[1] for name, pair in both.items()}),
        )

    def to(self, language: Language) -> str:
        return self.chinese if language == "zh-CN" else self.english


# Writing the files.
WROTE = Text("Wrote {path}", "已生成 {path}")
KEPT = Text("Kept {path}, which has your work.", "{path} 里有你写的内容，未作改动。")
KEPT_AND_SOLVED = Text(
    "Kept {path}, which has your work. Its solution is {solution}",
    "{path} 里有你写的内容，未作改动。参考答案见 {solution}",
)
GRADE_WITH = Text(
    "Grade them with: {command} --check --name YOUR_NAME",
    "写完后用这条命令评分：{command} --check --name 你的名字",
)

# Refusals.
ERROR = Text("Error: {reason}", "错误：{reason}")
BAD_NAME = Text("--name takes 1 to {limit} bytes of text.", "--name 的长度应为 1 到 {limit} 字节。")
NOT_BOTH = Text("give --solutions or --check, not both.", "--solutions 不能与 --check 同时使用。")
NO_EXERCISES = Text(
    "there are no exercises in {folder}. Write them with: {command}",
    "{folder} 里没有练习文件。请先用这条命令生成：{command}",
)
CANNOT_WRITE = Text("{path}: {reason}", "无法写入 {path}，请检查路径、权限和磁盘空间（{code}）。")
CANNOT_SHOW = Text("{reason}", "结果中有 NaN、无穷大或形状不对的值，页面无法显示（{code}）。")

# A file's grade.
SOLVED = Text("{file}: solved", "{file}：通过")
FAILED = Text("{file}: FAILED", "{file}：未通过")
TOTAL = Text("{solved} of {total} solved.", "共 {total} 题，通过 {solved} 题。")
NOT_COUNTED = Text(
    "{file} is not in this folder, and was not counted.", "文件夹里没有 {file}，这一题不计入成绩。"
)
THE_FILE = Text("The file {did}", "这个文件{did}")
TOO_SLOW = Text(
    "did not finish in {seconds:g} s. Look for an endless loop, or raise --time-limit.",
    "没能在 {seconds:g} 秒内运行完。请检查是否有死循环，或调大 --time-limit。",
)
CRASHED = Text("crashed or ended Python.", "在运行时崩溃，或退出了 Python。")
MISSING = Text("The file is missing.", "找不到这个文件。")
NOT_UTF8 = Text(
    "The file is not saved as UTF-8. Save it again with that encoding.",
    "文件不是 UTF-8 编码。请用 UTF-8 编码重新保存。",
)
DOES_NOT_RUN = Text("The file does not run: {error}", "文件无法运行：{error}")
AT_LINE = Text("{error} (line {line})", "{error}（代码第 {line} 行）")

# A function's faults. Those in lower case follow the call that shows the fault.
NOT_WRITTEN = Text("{name} is not written yet.", "函数 {name} 还没有写。")
RAISED = Text("raised {error}", "抛出了异常 {error}")
NOT_A_TENSOR = Text("returned {kind}, not a torch Tensor", "返回的是 {kind}，而不是 torch 张量")
WRONG_SHAPE = Text("has shape {got}, and needs {expected}", "结果的形状是 {got}，应为 {expected}")
EXPECTED = Text("expected {value}", "应为 {value}")
GOT = Text("got      {value}", "实为 {value}")
IN_PLACE = Text(
    "changes {name} in place, which breaks gradients. Make a new tensor.",
    "原地修改了 {name}，这会破坏梯度。请返回新的张量。",
)
WRONG_GRADIENT = Text(
    "has the right value, but the wrong gradient for {name}", "结果正确，但对 {name} 的梯度不对"
)
INFINITE_GRADIENT = Text(
    "has the right value, but its gradient for {name} is {value}",
    "结果正确，但对 {name} 的梯度是 {value}",
)
LIKELY_CAUSE = Text("Likely cause: {cause}.", "可能的原因：{cause}。")
ZERO_GIVES_NAN = Text(
    "a zero gives NaN, as 0 / 0 does. Add a small epsilon, such as 1e-8",
    "零导致了 NaN，例如 0 / 0。请加一个很小的 epsilon，例如 1e-8",
)
GRADIENT_CUT = Text(
    "detach(), item(), argmax or NumPy has cut the gradient",
    "detach()、item()、argmax 或 NumPy 切断了梯度",
)
ROOT_OF_ZERO = Text(
    "a root of 0, or a hidden 0 / 0. Put the epsilon under the root",
    "对 0 开平方，或隐含的 0 / 0。请把 epsilon 放在根号里面",
)

# The copy model on the student's functions.
THE_MODEL = Text(
    "On your {functions}, the shipped copy model {did}",
    "换上你写的 {functions} 后，自带的复制模型{did}",
)
COPIED = Text(
    'reads "{name}" and writes "{written}": {errors} wrong bits.',
    "读入“{name}”，输出“{written}”，有 {errors} 位出错。",
)
CANNOT_RUN = Text("cannot run: {reason}", "无法运行：{reason}")
NOT_FINITE = Text("a value is NaN or infinite", "出现了 NaN 或无穷大")
WATCH_WITH = Text(
    "Watch it with: {command} --view --name {name}",
    "用这条命令观看运行过程：{command} --view --name {name}",
)
READY = Text("Ready at {url} (Ctrl-C stops it).", "页面已就绪：{url} （按 Ctrl-C 停止）")
