"""Sentences in English and Chinese, to and from the numbers of their words."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ntm_viz.errors import Refusal
from ntm_viz.tasks.stories.world import FIRST_PLACE, FIRST_THING, WENT, WORDS

Language = Literal["en", "zh-CN"]
WHERE = len(WORDS)
SPELLING: dict[Language, tuple[str, ...]] = {
    "en": (*WORDS, "where"),
    "zh-CN": (
        *("猫", "狗", "狐狸", "猫头鹰", "球", "钥匙", "书"),
        *("厨房", "花园", "办公室", "大厅", "卧室", "地窖", "去了", "拿起了", "放下了", "在哪里"),
    ),
}
_OTHER_WORDS = {
    "went": "go goes moved moves walked walks ran runs 去 到 来到 走到 跑到 走进 回到",
    "took": "take takes got grabbed picked picks 拿 拿起 拿走 拿到 捡起",
    "dropped": "drop drops 放下 丢下 扔下",
    "where": "在哪儿 在哪 哪里 哪儿",
    "cat": "小猫",
    "dog": "小狗",
    "hall": "hallway 走廊",
    "cellar": "地下室",
}
_NUMBERS = {word: at for words in SPELLING.values() for at, word in enumerate(words)} | {
    word: SPELLING["en"].index(meant)
    for meant, words in _OTHER_WORDS.items()
    for word in words.split()
}
_FILLERS = {
    *("the", "a", "an", "to", "into", "is", "s", "up", "back", "then", "now", "and"),
    *("了", "把", "呢", "又", "在", "然后", "现在"),
}
_CHINESE = sorted((word for word in {*_NUMBERS, *_FILLERS} if not word.isascii()), key=len)[::-1]
_KNOWN = "|".join(_CHINESE)
# Chinese has no spaces, so an unknown word there runs up to the next known one.
_WORD = re.compile(rf"{_KNOWN}|(?:(?!{_KNOWN})[^\W_]){{1,40}}")


class Sentence(NamedTuple):
    """An animal, a verb, and a place or a thing; or `WHERE` and what is asked for."""

    words: tuple[int, ...]
    language: Language

    @property
    def is_question(self) -> bool:
        return self.words[0] == WHERE

    def __str__(self) -> str:
        spelt = [SPELLING[self.language][word] for word in self.words]
        if self.language == "zh-CN":
            return f"{spelt[1]}{spelt[0]}？" if self.is_question else "".join(spelt) + "。"
        if self.is_question:
            return f"Where is the {spelt[1]}?"
        return f"The {spelt[0]} {spelt[1]}{' to' * (self.words[1] == WENT)} the {spelt[2]}."


def words_in(text: str) -> list[str]:
    """Every word that carries meaning, known or not."""
    found = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return [word for word in found if word not in _FILLERS]


def has_verb(text: str) -> bool:
    return any(_NUMBERS.get(word, 0) >= WENT for word in words_in(text))


def sentences_in(text: str, field: str) -> Iterator[Sentence]:
    """A sentence ends when it has all its words, so it needs no full stop."""
    waiting: list[str] = []
    for word in words_in(text):
        language: Language = "en" if word.isascii() else "zh-CN"
        if word not in _NUMBERS:
            known = (", " if language == "en" else "、").join(SPELLING[language])
            raise Refusal("unknown_word", field, found=word, known=known)
        waiting.append(word)
        numbers = [_NUMBERS[each] for each in waiting]
        if len(numbers) == (2 if WHERE in numbers else 3):
            if not (words := _in_order(numbers)):
                break
            yield Sentence(words, language)
            waiting = []
    if waiting:
        raise Refusal("not_a_sentence", field, found=" ".join(waiting))


def _in_order(numbers: list[int]) -> tuple[int, ...] | None:
    """None unless they make a sentence. Chinese may put the verb last."""
    if WHERE in numbers:
        return (WHERE, min(numbers)) if len(numbers) == 2 and min(numbers) < FIRST_PLACE else None
    animal, (last, verb) = numbers[0], sorted(numbers[1:])
    allowed = range(FIRST_PLACE, WENT) if verb == WENT else range(FIRST_THING, FIRST_PLACE)
    return (
        (animal, verb, last) if animal < FIRST_THING and verb >= WENT and last in allowed else None
    )
