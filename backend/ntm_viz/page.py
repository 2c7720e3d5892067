"""The page's files, for the server and for the one-file player."""

import base64
import hashlib
import json
from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2

_LANGUAGES = ("en", "zh-CN")
# A task or a machine comes last, because it adapts the pages that show it.
_STYLE_ORDER = ("draw", "widgets", "shell", "pages", "tasks", "machines")


def frontend_folder() -> Path:
    return Path(str(files("ntm_viz.frontend")))


def modules() -> dict[str, Path]:
    """Every script by the bare name that others import it under."""
    scripts = frontend_folder() / "js"
    return {f"ntm/{p.relative_to(scripts).as_posix()}": p for p in sorted(scripts.rglob("*.js"))}


def stylesheets() -> list[Path]:
    """Every stylesheet, lower layers first, so that a higher layer can override them."""
    frontend = frontend_folder()
    folders = [frontend / "css", *(frontend / "js" / layer for layer in _STYLE_ORDER)]
    return [
        path
        for folder in folders
        for path in sorted(folder.rglob("*.css"), key=lambda path: (path.parent, path.name))
    ]


def _all_styles() -> str:
    return "".join(path.read_text("utf-8") for path in stylesheets())


def _plotly_script() -> bytes:
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()


def strings(*, without: tuple[str, ...] = ()) -> dict[str, dict[str, str]]:
    """Each language's words, except from files or folders whose names start as in `without`.

    Words lie beside the code that shows them. Files named `errors` translate the server's refusals.
    """
    frontend = frontend_folder()

    def paths(language: str) -> list[Path]:
        return [*frontend.glob(f"js/**/*.{language}.json"), *frontend.glob(f"locales/{language}/*")]

    return {
        language: {
            key: text
            for path in sorted(paths(language))
            if not any(part.startswith(without) for part in path.relative_to(frontend).parts)
            for key, text in json.loads(path.read_bytes()).items()
        }
        for language in _LANGUAGES
    }


@cache
def template(name: str) -> jinja2.Template:
    """Everything put into it is escaped."""
    loader = jinja2.FileSystemLoader(frontend_folder() / "templates")
    return jinja2.Environment(loader=loader, autoescape=True).get_template(name)


def script_hash(script: str) -> str:
    """How a Content-Security-Policy names an inline script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
