import inspect
import re

import pytest
from typer.testing import CliRunner

import ntm_viz
from ntm_viz.api.server import Server
from ntm_viz.checking.exercises import _words
from ntm_viz.checking.exercises.examples import general_example
from ntm_viz.checking.exercises.grading import MODULES, grade
from ntm_viz.checking.exercises.mistakes import MISTAKES
from ntm_viz.checking.exercises.reward import run_on
from ntm_viz.checking.exercises.sheets import EXERCISES
from ntm_viz.cli import app
from tests.test_chinese_wording import VARIANTS

CONTENT, SHIFT, MEMORY, CONTROLLER, SHARPEN, COSINE = EXERCISES
MIRRORED = "return sum(shift[:, k, None] * gated.roll(1 - k, -1) for k in range(3))"
DOTS = "return (memory * key[:, None]).sum(-1)"
NORMS = "key.norm(dim=-1, keepdim=True) * memory.norm(dim=-1)"
NO_GRADIENT = "return (beta.detach() * similarity).softmax(-1)"
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
# Three words in a row, which no name, flag or number in a Chinese line makes.
ENGLISH = re.compile(r"\b[A-Za-z]+ [a-z]+ [a-z]+\b|Error: [a-z]|FAILED|solved|expected|\bgot\b")
A_CALL = re.compile(r"  \w+\(\w+=\[.*\)")
TEXTS = {name: each for name, each in vars(_words).items() if isinstance(each, _words.Text)}


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


def exercises(*arguments):
    return CliRunner().invoke(app, ["exercises", *map(str, arguments)], catch_exceptions=False)


def write(folder, exercise, body, top=""):
    text = exercise.source().replace("raise NotImplementedError", body)
    (folder / exercise.file).write_text(f"{text}\n{top}\n", "utf-8")


def answer(folder, exercise, body, top=""):
    write(folder, exercise, body, top)
    return grade(exercise, folder)


def in_the_wrong_language(output, language):
    lines = [line for line in output.splitlines() if not A_CALL.fullmatch(line)]
    if language == "en":
        return [line for line in lines if CHINESE.search(line)]
    return [line for line in lines if ENGLISH.search(line) or not CHINESE.search(line)]


@pytest.mark.parametrize("language", ["en", "zh-CN"])
def test_every_line_is_in_the_users_language(tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANG", language.replace("-", "_"))
    announce = {}
    monkeypatch.setattr(Server, "__init__", lambda _, app, ready: announce.update(ready=ready))
    monkeypatch.setattr(Server, "run", lambda _, sockets: (announce["ready"](), sockets[0].close()))
    results = [exercises(".", "--check"), exercises("."), exercises(f"{SHIFT.file}/below")]
    write(tmp_path, CONTENT, "import os; os._exit(0)")
    write(tmp_path, SHIFT, MIRRORED)
    (tmp_path / CONTROLLER.file).write_text(CONTROLLER.source(), "gbk")
    for flags in ("--solutions", "--solutions --check", "--name=", ""):
        results.append(exercises(".", *flags.split()))
    write(tmp_path, MEMORY, "raise NotImplementedError")
    (tmp_path / SHARPEN.file).unlink()
    (tmp_path / COSINE.file).unlink()
    results += [exercises(".", "--check"), exercises(".", "--view", "--no-browser")]
    assert "#trace=viewed" in results[-1].stderr
    for result in results:
        assert result.output
        assert in_the_wrong_language(result.output, language) == []


@pytest.mark.parametrize(
    ("environment", "flags", "language"),
    [
        ("", "", "en"),
        ("LANG=zh_CN.UTF-8", "", "zh-CN"),
        ("LANG=zh_TW", "", "zh-CN"),
        ("LANG=de_DE.UTF-8", "", "en"),
        ("LANG=nonsense", "", "en"),
        ("LANG=en_US LC_MESSAGES=zh_CN", "", "zh-CN"),
        ("LC_MESSAGES=zh_CN LC_ALL=C", "", "en"),
        ("LC_ALL=en_US LANGUAGE=zh:en", "", "zh-CN"),
        ("LANG=zh_CN LANGUAGE=", "", "zh-CN"),
        ("LANG=zh_CN", "--lang en", "en"),
        ("LANG=en_US", "--lang zh-CN", "zh-CN"),
    ],
)
def test_the_locale_chooses_the_language(tmp_path, monkeypatch, environment, flags, language):
    for setting in environment.split():
        monkeypatch.setenv(*setting.split("="))
    output = exercises(tmp_path, *flags.split()).stdout
    assert in_the_wrong_language(output, language) == []
    assert flags in output  # The command that it suggests keeps the choice.
    assert (tmp_path / SHIFT.file).read_text("utf-8") == SHIFT.source()


def test_each_text_has_both_languages_and_keeps_to_the_glossary():
    for name, (english, chinese) in TEXTS.items():
        assert not in_the_wrong_language(english, "en"), name
        assert not in_the_wrong_language(re.sub("{.*?}", "", chinese), "zh-CN"), name
        assert not re.search("|".join(VARIANTS.values()), chinese), name


def test_blank_files_fail_and_solved_ones_copy_a_name(tmp_path):
    exercises(tmp_path)
    blank = exercises(tmp_path, "--check")
    assert (blank.exit_code, blank.stdout.count("not written yet")) == (1, 7)
    exercises(tmp_path, "--solutions")
    solved = exercises(tmp_path, "--check", "--name", "图灵 Ada")
    assert (solved.exit_code, "6 of 6" in solved.stdout) == (0, True)
    assert 'writes "图灵 Ada": 0 wrong bits' in solved.stdout


def test_a_folder_from_before_the_cosine_exercise_is_graded_without_it(tmp_path):
    exercises(tmp_path, "--solutions")
    (tmp_path / COSINE.file).unlink()
    result = exercises(tmp_path, "--check")
    assert (result.exit_code, "5 of 5" in result.stdout) == (0, True)
    (tmp_path / SHIFT.file).unlink()
    assert "4 of 5" in exercises(tmp_path, "--check").stdout


def test_no_file_can_hang_the_grading_or_change_another_files_grade(tmp_path):
    exercises(tmp_path, "--solutions")
    write(tmp_path, CONTENT, "while True: pass")
    write(tmp_path, SHIFT, "import os; os._exit(0)")
    write(tmp_path, MEMORY, "raise NotImplementedError", top="torch.cat = None")
    (tmp_path / "mine.py").write_text(SHARPEN.source(solved=True), "utf-8")
    write(tmp_path, SHARPEN, "import mine; return mine.sharpen(shifted, gamma)")
    result = exercises(tmp_path, "--check", "--time-limit", 2)
    assert f"{CONTENT.file}: FAILED\n  The file did not finish in 2 s" in result.stdout
    assert f"{SHIFT.file}: FAILED\n  The file crashed" in result.stdout
    assert (result.exit_code, "3 of 6" in result.stdout) == (1, True)
    assert 'writes "Turing": 0 wrong bits' in result.stdout


@pytest.mark.parametrize("line", ["set_default_dtype(torch.float64)", "set_grad_enabled(False)"])
def test_torchs_settings_neither_fail_a_right_answer_nor_pass_a_wrong_one(tmp_path, line):
    right = answer(tmp_path, CONTENT, CONTENT.blanks[0].solution, top=f"torch.{line}")
    assert (right.faults, run_on(right.functions, "Ada").bit_errors) == ([], 0)
    for body, top in ((NO_GRADIENT, f"torch.{line}"), (f"torch.{line}; {NO_GRADIENT}", "")):
        (fault,) = answer(tmp_path, CONTENT, body, top).faults
        assert "wrong gradient" in fault


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le", "utf-8-sig"])
def test_a_file_in_another_encoding_is_named_as_such(tmp_path, encoding):
    (tmp_path / CONTENT.file).write_text(CONTENT.source(solved=True), encoding)
    named = ["not saved as UTF-8" in fault for fault in grade(CONTENT, tmp_path).faults]
    assert named == ([] if encoding == "utf-8-sig" else [True])


def test_the_signatures_are_the_readable_machines():
    for blank in (blank for exercise in EXERCISES for blank in exercise.blanks):
        (real,) = {getattr(each, blank.name) for each in MODULES if hasattr(each, blank.name)}
        assert list(inspect.signature(real).parameters) == list(blank.shapes)


@pytest.mark.parametrize("flags", [[], ["--solutions"]])
def test_work_is_never_overwritten(tmp_path, flags):
    answer(tmp_path, SHIFT, MIRRORED)
    before = (tmp_path / SHIFT.file).read_bytes()
    assert "has your work" in exercises(tmp_path, *flags).stdout
    assert (tmp_path / SHIFT.file).read_bytes() == before
    assert (tmp_path / "solutions" / SHIFT.file).exists() == bool(flags)


@pytest.mark.parametrize(
    ("exercise", "body", "words"),
    [
        (SHIFT, MIRRORED, "gated=[[0.0, 1.0, 0.0]], shift=[[0.0, 0.0, 1.0]]"),
        (SHIFT, MIRRORED, "your shift is mirrored"),
        (CONTENT, "return (beta * similarity).softmax(0)", "dim=-1"),
        (CONTENT, NO_GRADIENT, "gradient for beta"),
        (CONTENT, "return (beta * similarity).softmax(-1)[0]", "has shape (2,)"),
        (CONTENT, "return (beta * similarity).softmax(-1).numpy()", "not a torch Tensor"),
        (CONTENT, "pass", "returned NoneType"),
        (CONTENT, "return 1 / 0", "ZeroDivisionError: division by zero (line"),
        (CONTENT, "return (", "does not run: SyntaxError"),
        (CONTENT, "raise SystemExit(0)", "SystemExit"),
        (CONTENT, "return similarity.mul_(beta).softmax(-1)", "in place"),
        (CONTROLLER, "return torch.cat([reads, inputs], 1)", "order is swapped"),
        (SHARPEN, "return shifted**gamma", "not divided by their sum"),
        (COSINE, DOTS, "do not divide by the norms"),
        (COSINE, f"{DOTS} / ({NORMS})", "Add a small epsilon"),
        (COSINE, f"{DOTS} / (((key**2).sum(1, True) * (memory**2).sum(2)).sqrt() + 1e-8)", "root"),
    ],
)
def test_a_wrong_answer_gets_a_small_example_and_a_cause(tmp_path, exercise, body, words):
    (fault,) = answer(tmp_path, exercise, body).faults
    assert words in fault
    assert in_the_wrong_language(f"  {fault}", "en") == []
    (fault,) = grade(exercise, tmp_path, "zh-CN").faults
    without_pythons_words = re.sub(r"\w+Error: .*", "", f"  {fault}", flags=re.ASCII)
    assert in_the_wrong_language(without_pythons_words, "zh-CN") == []


@pytest.mark.parametrize(
    ("exercise", "body"),
    [
        (SHIFT, MIRRORED.replace("1 - k", "k - 1")),
        (SHARPEN, "return shifted**gamma / (shifted**gamma).sum(1, keepdim=True)"),
        (SHARPEN, "w = (shifted + 1e-8) ** gamma; return w / (w.sum(1, keepdim=True) + 1e-12)"),
        (COSINE, f"{DOTS} / ({NORMS} + 1e-8)"),
        (COSINE, "return torch.cosine_similarity(key[:, None], memory, dim=-1)"),
        (CONTENT, "e = (beta * similarity).exp(); return e / e.sum(1, keepdim=True)"),
    ],
)
def test_other_right_answers_pass_and_run_the_model(tmp_path, exercise, body):
    result = answer(tmp_path, exercise, body)
    assert result.faults == []
    assert run_on(result.functions, "Turing").bit_errors == 0


def test_no_two_mistakes_look_alike():
    for name, mistakes in MISTAKES.items():
        results = [each.formula(*general_example(name)).round(decimals=2) for each in mistakes]
        assert len({str(each.tolist()) for each in results}) == len(mistakes)


def test_a_wrong_set_really_fails_and_leaves_the_machine_as_it_was(tmp_path):
    trace = run_on(answer(tmp_path, SHIFT, "return gated").functions, "Turing")
    assert trace.bit_errors > 0
    assert ntm_viz.check(trace.to_dict())
    assert ntm_viz.load().run("Turing", engine="reference").bit_errors == 0
