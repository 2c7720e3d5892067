"""`ntm-viz publish`."""

from pathlib import Path
from typing import Annotated

import typer

from ntm_viz.cli.common import ModelsOption, TasksOption, load_task_files, plain_errors, say


def publish(
    folder: Annotated[
        Path,
        typer.Argument(metavar="DIR", file_okay=False, help="New, empty, or an earlier site."),
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="One of your own models, to add. Repeat it for more."),
    ] = None,
    models: ModelsOption = None,
    tasks: TasksOption = None,
) -> None:
    """Write the page and the lesson as a static site, for any file host."""
    from ntm_viz.publishing.folder import earlier_site, write_site

    with plain_errors():
        earlier_site(folder)
        load_task_files(tasks)
        from ntm_viz.engines import use_one_thread
        from ntm_viz.publishing.site import site_files
        from ntm_viz.store import Store

        use_one_thread()
        say("Recording the runs that a browser cannot make.")
        files = site_files(Store(models), model or [])
        write_site(folder, files)
    megabytes = sum(map(len, files.values())) / 1e6
    say(f"Wrote {len(files)} files ({megabytes:.0f} MB). Copy the folder to any file host.")
    say(f'To try it first: python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')
