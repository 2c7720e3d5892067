"""The page's modules as one script, because a file host would serve them in hundreds of requests.

It reads only the forms of `import` and `export` that the page uses: named ones, with no cycles.
"""

import re
from graphlib import TopologicalSorter

from ntm_viz.page import modules

IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(ntm/[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(
    r"^export ((?:async )?(?:function|class|const) (\w+|\[[\w, ]+\]))", re.MULTILINE
)
COMMENT = re.compile(r"^ *(?:/\*\*.*?\*/|//[^\n]*)|/\*\* @.*?\*/", re.MULTILINE | re.DOTALL)
INDENT = re.compile(r"\n\s+")


def bundle(entry: str) -> str:
    """Each module becomes a function that returns its exports, after those that it imports."""
    paths, sources, waiting = modules(), dict[str, str](), [entry]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = COMMENT.sub("", paths[name].read_text("utf-8"))
            waiting += _imports(sources[name])
    order = TopologicalSorter({name: _imports(source) for name, source in sources.items()})
    variables = {name: f"${number}" for number, name in enumerate(order.static_order())}

    def as_constants(found: re.Match[str]) -> str:
        names, module = found.groups()
        return f"const {names.replace(' as ', ': ')} = {variables[module]};" if names else ""

    def as_function(name: str) -> str:
        body = EXPORT.sub(r"\1", IMPORT.sub(as_constants, sources[name]))
        if name == entry:
            return body
        exported = ", ".join(each.strip("[]") for _, each in EXPORT.findall(sources[name]))
        return f"const {variables[name]} = (() => {{{body}return {{ {exported} }};\n}})();\n"

    return INDENT.sub("\n", "".join(map(as_function, variables)))


def _imports(source: str) -> list[str]:
    return [module for _, module in IMPORT.findall(source)]
