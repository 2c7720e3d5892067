"""The Chinese keeps to the glossary, with one word for each thing."""

import re

import pytest

from ntm_viz.checking.exercises.mistakes import MISTAKES
from ntm_viz.checking.exercises.sheets import EXERCISES
from ntm_viz.machines import MACHINES
from ntm_viz.messages import MESSAGES
from ntm_viz.page import strings

ENGLISH = strings()["en"] | {f"error.{code}": text for code, text in MESSAGES.items()}
CHINESE = strings()["zh-CN"]
EXERCISE_TEXTS = {each.file: each.chinese for each in EXERCISES} | {
    f"{blank}: {each.english}": each.chinese for blank, known in MISTAKES.items() for each in known
}
OUTSIDE_GLOSSARY = EXERCISE_TEXTS | {
    key: text for key, text in CHINESE.items() if not key.startswith("glossary.")
}

# A glossary entry, and the words that must not stand in for it.
VARIANTS = {
    "location": "存储单元|记忆单元|内存单元|槽位|存储位置",
    "memory": "存储器|记忆体",
    "head": "磁头|读取头|写入头|集中的头",
    "weighting": "焦点|聚焦|权值",
    "parameters": "权重文件|随机权重|网络权重",
    "shift": "卷积移位|位移|平移",
    "item": "项目",
    "cost": "损失|成本",
    "heldOut": "留出的|样例",
    "habit": "习惯",
    "usage": "使用率|占用率",
    "direction": "链接向[前后]",
    "cache": "键值缓存",
    "dnc": "可微分",
    "memnet": "存储网络|内存网络",
    "gpu": "神经 ?GPU",
    "transformer": "变换器|变压器|转换器",
}
# A Chinese word, and what the English must speak of wherever it is used.
RESERVED = {
    "单元(?!格)": r"\bcells?\b|gpu",
    "神经元": r"\bunits?\b",
    "比特": r"cost|optimum|in bits",
    "代价": r"cost|learning",
    "内存": r"computer|as a program fails",
}
NAMES = {name: name for name in ("DNC", "Transformer", "Neural GPU", "RAG")} | {
    "[Mm]emory network": "记忆网络"
}
ROW = re.compile("(?<![运执并进换])行(?!为)")


def using(pattern, texts=OUTSIDE_GLOSSARY):
    return {key: text for key, text in texts.items() if re.search(pattern, text)}


@pytest.mark.parametrize("term", VARIANTS)
def test_a_glossary_term_has_no_variants(term):
    assert using(VARIANTS[term]) == {}, f"Use {CHINESE[f'glossary.term.{term}']}."
    assert f"glossary.term.{term}" in CHINESE


@pytest.mark.parametrize("word", RESERVED)
def test_a_reserved_word_means_one_thing(word):
    assert [
        key
        for key in using(word)
        if not re.search(RESERVED[word], f"{key} {ENGLISH.get(key, '')}", re.IGNORECASE)
    ] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_kept(name):
    named = using(rf"\b{name}\b", ENGLISH)
    assert named
    # A glossary entry's name may stand in its term.
    assert [
        key
        for key in named
        if NAMES[name] not in CHINESE[key] + CHINESE[key.replace(".meaning.", ".term.")]
    ] == []


def test_only_a_memory_location_is_a_row():
    pasting = [key for key in CHINESE if key.startswith(("paste.", "error.line_"))]
    of_lines = using(r"(?i)\blines?\b", ENGLISH).keys() - using("location", ENGLISH).keys()
    of_cells = using(r"\brounds?\b.*\bcells?\b|\bcells?\b.*\brounds?\b", ENGLISH)
    keys = {*pasting, *of_lines, *of_cells, "tape.keys", "keys.paint", "axis.element"}
    assert [key for key in keys if ROW.search(CHINESE[key])] == []
    assert using("空行") == {}  # Read as a blank line of text.


def test_a_number_says_what_it_counts():
    assert using(r"训练到 ?[\d{]") == {}
    assert using(r"(?<!行 )\{(location|below|above|place)\}(?! 行)").keys() == {
        "tip.bar",  # After the name of its axis.
        "tip.attention",  # A step.
        "tip.cell",
    }
    assert using(r"\{sequences\}(?! ?条(随机)?序列)(?! / \{total\} 条序列)") == {}


def test_no_phrase_has_two_readings():
    # 不错 is also “quite good”, 这台机器 the reader's computer, 在线训练 online learning.
    # In a list of aids, 移开读头和…噪声 would remove the noise too.
    assert using("不错|这台机器|移开读头|在线训练") == {}


def test_no_label_reads_as_a_translation():
    assert using("^读到的$|位置扰动|论文图", CHINESE) == {}


def test_emphasis_is_kept():
    assert [key for key in ENGLISH if ENGLISH[key].count("*") != CHINESE[key].count("*")] == []


def test_the_glossary_says_who_wrote_the_chinese():
    assert "由模型撰写" in CHINESE["glossary.translation"]


def test_every_difference_from_a_paper_is_translated():
    differences = [
        text
        for each in MACHINES.values()
        for text in (*each.differences, *dict(each.differences_if))
    ]
    assert [text for text in differences if f"differs.{text}" not in CHINESE] == []
