"""Where models are found: shipped, the user's own, and the snapshots of trainings."""

import io
import itertools
import logging
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from importlib.resources import files
from pathlib import Path, PureWindowsPath

from platformdirs import user_data_path

from ntm_viz.errors import NotFound, Refusal
from ntm_viz.model import (
    CARD_FILE,
    WEIGHTS_FILE,
    Model,
    load_model,
    model_from_files,
    save_card,
    save_model,
)
from ntm_viz.tasks import TASKS

MAX_OWN_MODELS = 200
MAX_UNPACKED_BYTES = 32 * 2**20
TRAINING_ID = r"[0-9a-f]{12}"
SNAPSHOT_ID = re.compile(rf"({TRAINING_ID})@([0-9]{{1,10}}|latest)")
UNDECODED_BYTE = re.compile(r"[\ud800-\udfff]")

logger = logging.getLogger(__name__)


def shipped_folder() -> Path:
    """The models that come with the package."""
    return Path(str(files("ntm_viz.models")))


class Store:
    """Looks at the disk on every call, so models written by another process appear at once."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("ntm-viz", appauthor=False) / "models"
        self.trainings = self.folder / ".trainings"
        self._deleted = self.folder / ".deleted"
        self._shipped = dict(sorted(_subfolders(shipped_folder()).items(), key=_paper_order))
        self._warned: set[str] = set()

    def get(self, model_id: str) -> Model:
        folder = self._find(model_id)
        return _open(folder, model_id, _stamp(folder))

    def _find(self, model_id: str) -> Path:
        """An id is only ever looked up among folders that exist, never joined to a path."""
        folder = (
            self._shipped.get(model_id) or self._snapshot(model_id) or self._own().get(model_id)
        )
        if folder is None:
            known = ", ".join(self._shipped | self._own())
            raise NotFound("unknown_model", "model", found=model_id, known=known)
        return folder

    def models(self) -> list[Model]:
        """Every model that opens. A broken folder gives one warning."""
        opened = []
        for model_id, folder in (self._shipped | self._own()).items():
            try:
                opened.append(_open(folder, model_id, _stamp(folder)))
            except Refusal as refusal:
                self._warn(f"Skipping {folder}. {refusal}")
        return opened

    def is_own(self, model_id: str) -> bool:
        return model_id not in self._shipped and not SNAPSHOT_ID.fullmatch(model_id)

    def free_folder(self, stem: str) -> Path:
        """Such as `copy-1`. Never a deleted model's, which old links and runs still name."""
        names = (f"{stem}-{number}" for number in itertools.count(1))
        places = (self.folder, self._deleted)
        return self.folder / next(n for n in names if not any((p / n).exists() for p in places))

    def add(self, model: Model, stem: str | None = None) -> Model:
        """Save as a new model of the user's, under an id that we choose."""
        self.folder.mkdir(parents=True, exist_ok=True)
        while True:
            folder = self.free_folder(stem or model.card.task)
            try:
                save_model(model, folder, overwrite=False)
            except FileExistsError:
                continue  # Another process took the name first.
            return replace(model, id=folder.name)

    def check_room(self) -> None:
        """Bounds what the server's callers can store."""
        if len(self._own()) >= MAX_OWN_MODELS:
            raise Refusal("too_many_models", limit=MAX_OWN_MODELS)

    def update_card(self, model_id: str, **changes: object) -> Model:
        """Change the name on show, or the scores. The id stays, so links keep working."""
        folder = self._own_folder(model_id)
        save_card(self.get(model_id).card.model_copy(update=changes), folder)
        return self.get(model_id)

    def delete(self, model_id: str) -> None:
        """It leaves in one rename, so no half of it is ever listed."""
        folder = self._own_folder(model_id)
        self._deleted.mkdir(exist_ok=True)
        (self._deleted / model_id).touch()
        bin_folder = tempfile.mkdtemp(prefix=".deleting-", dir=self.folder)
        folder.rename(Path(bin_folder, "model"))
        shutil.rmtree(bin_folder, ignore_errors=True)

    def _own(self) -> dict[str, Path]:
        own = _subfolders(self.folder)
        for name in [name for name in own if UNDECODED_BYTE.search(name)]:
            self._warn(f"Skipping {own.pop(name)!a}. Its name is not UTF-8.")
        for name in own.keys() & self._shipped.keys():
            if not own.pop(name).samefile(self._shipped[name]):
                self._warn(f"Skipping {self.folder / name}. A shipped model has that name.")
        return own

    def _own_folder(self, model_id: str) -> Path:
        """Found without opening the model, so that a damaged one can be deleted."""
        folder = self._find(model_id)
        if not self.is_own(model_id):
            raise Refusal("shipped_model", "model", found=model_id)
        # A folder of someone's other files is no damaged model.
        if not any((folder / name).exists() for name in (CARD_FILE, WEIGHTS_FILE)):
            raise Refusal("missing_file", file=CARD_FILE)
        return folder

    def _snapshot(self, model_id: str) -> Path | None:
        if not (match := SNAPSHOT_ID.fullmatch(model_id)):
            return None
        taken = _subfolders(self.trainings / match[1])
        if match[2] == "latest" and taken:
            return taken[max(taken, key=int)]
        return taken.get(match[2])

    def _warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            logger.warning(warning)


def _subfolders(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return {p.name: p for p in paths if not p.name.startswith((".", "__")) and p.is_dir()}


def _paper_order(entry: tuple[str, Path]) -> tuple[int, bool, str]:
    name = entry[0]
    task = next((at for at, task in enumerate(TASKS) if name.startswith(task)), len(TASKS))
    return task, name.endswith("-baseline"), name


def _stamp(folder: Path) -> tuple[int, ...]:
    """Changes whenever either file does."""
    try:
        stats = [(folder / name).stat() for name in (CARD_FILE, WEIGHTS_FILE)]
    except OSError:
        return ()
    return tuple(part for s in stats for part in (s.st_ino, s.st_mtime_ns, s.st_size))


@lru_cache(maxsize=MAX_OWN_MODELS + 56)
def _open(folder: Path, model_id: str, _version: tuple[int, ...]) -> Model:
    return load_model(folder, model_id)


@contextmanager
def writing() -> Iterator[None]:
    """A full or read-only disk is the user's to put right, not a fault of the server."""
    try:
        yield
    except OSError as error:
        raise Refusal("cannot_write", reason=str(error.strerror)) from None


def pack(model: Model) -> bytes:
    """A model folder as a zip file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in model.to_files().items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unpack(packed: bytes) -> Model:
    """Open a zipped model folder in memory. No path in the archive is used."""
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            contents = [_only_member(archive, name) for name in (CARD_FILE, WEIGHTS_FILE)]
    except Refusal:
        raise
    except Exception:  # zipfile raises a dozen unrelated kinds on damaged input.
        raise Refusal("unreadable_file", file="upload", kind="zip") from None
    return model_from_files("", *contents)


def _only_member(archive: zipfile.ZipFile, name: str) -> bytes:
    # A Windows path splits at either kind of slash.
    found = [entry for entry in archive.infolist() if PureWindowsPath(entry.filename).name == name]
    if len(found) != 1:
        raise Refusal("missing_file", file=name)
    # Only these two methods let zipfile stop unpacking at a given size.
    plain = found[0].compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if found[0].file_size > MAX_UNPACKED_BYTES or not plain:
        limit = MAX_UNPACKED_BYTES // 2**20
        raise Refusal("packed_too_large", file=name, limit=limit)
    with archive.open(found[0]) as member:
        return member.read(MAX_UNPACKED_BYTES)
