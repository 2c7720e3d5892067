"""The page. Its files are served under a digest of them all, so browsers may keep them for ever."""

import hashlib
import json
import mimetypes
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from ntm_viz.api.middleware import POLICY
from ntm_viz.page import _all_styles, frontend_folder, modules, script_hash, strings, template

FOREVER = {"Cache-Control": "public, max-age=31536000, immutable"}
FOLDERS = ("js", "css", "locales", "data")


class _Immutable(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(FOREVER)
        return response


def add_page(app: FastAPI) -> None:
    # Some Windows registries call these text/plain, which browsers then refuse to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    frontend = frontend_folder()
    served = sorted(path for name in FOLDERS for path in (frontend / name).rglob("*.*"))
    digest = hashlib.sha256(
        b"".join(path.read_bytes() for path in served) + version("plotly").encode()
    )
    static = f"static/{digest.hexdigest()[:12]}"
    for name in FOLDERS:
        app.mount(f"/{static}/{name}", _Immutable(directory=frontend / name))
    app.mount(f"/{static}/plotly", _Immutable(directory=str(files("plotly") / "package_data")))

    scripts = {name: f"./{static}/js/{name.removeprefix('ntm/')}" for name in modules()}
    import_map = json.dumps({"imports": scripts})
    html = template("index.html").render(static=static, import_map=import_map)
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": f"{POLICY}; script-src 'self' {script_hash(import_map)}",
    }

    @app.get("/", include_in_schema=False)
    async def page() -> HTMLResponse:
        return HTMLResponse(html, headers=headers)

    styles = _all_styles()

    @app.get(f"/{static}/style.css", include_in_schema=False)
    async def every_style() -> Response:
        return Response(styles, headers=FOREVER, media_type="text/css")

    words = json.dumps(strings(), ensure_ascii=False)

    @app.get(f"/{static}/strings.json", include_in_schema=False)
    async def every_string() -> Response:
        return Response(words, headers=FOREVER, media_type="application/json")
