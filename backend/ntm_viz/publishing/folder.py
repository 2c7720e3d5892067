"""Writing a site, over nothing but an earlier one."""

from pathlib import Path

from ntm_viz.errors import Refusal

LIST = "site-files.txt"
"""Names every file of the site. Nothing else is ever deleted."""


def earlier_site(folder: Path) -> list[Path]:
    """Its files. Refuses a folder that holds anything else."""
    listed = (folder / LIST).read_bytes().split(b"\n") if (folder / LIST).is_file() else []
    own = {Path(name.decode(errors="replace")) for name in listed if name}
    own |= {parent for path in own for parent in path.parents}
    found = sorted(folder.rglob("*"))
    for path in found:
        if path.is_symlink() or path.relative_to(folder) not in own:
            raise Refusal("not_a_site", folder=str(folder), found=str(path.relative_to(folder)))
    return found


def write_site(folder: Path, files: dict[str, bytes]) -> None:
    """The list is deleted last and written first, so an interrupted run can be repeated."""
    for path in reversed(earlier_site(folder)):
        if path.is_dir():
            path.rmdir()
        elif path.name != LIST:
            path.unlink()
    for name, content in ({LIST: "\n".join([LIST, *files]).encode()} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
