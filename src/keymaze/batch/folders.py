"""The files of a folder that may be levels, by name.

Only what is plainly something else is passed over. A file of an unknown kind is tried, since a
level that is skipped in silence would pass a check that it never had.
"""

import os
from collections.abc import Iterator

from ..formats.legend import LEGEND_NAME
from ..model.answers import Failure
from .sources import Source, failure_of, unreadable

_OTHER_KINDS = {
    "parts of editors' projects": "tsx tsj tx tj world tiled-project tiled-session ldtkl",
    "pictures": "png jpg jpeg gif bmp svg webp ico tga tif tiff dds psd xcf kra ase aseprite",
    "sound, film, fonts": "wav ogg mp3 flac mid mp4 webm ttf otf woff woff2 fnt",
    "documents": "md rst html htm css pdf doc docx xls xlsx ods ipynb sarif log",
    "programs": "py pyc pyi js ts c h cc cpp hpp cs java rs go gd lua sh bat exe dll so o",
    "projects": "toml ini cfg lock meta import tscn tres godot uid db",
    "archives and backups": "zip gz tar bz2 xz zst 7z bak orig tmp",
}
_OTHER_ENDINGS = frozenset(" ".join(_OTHER_KINDS.values()).split())
_OTHER_STEMS = frozenset({"readme", "license", "licence", "copying", "changelog", "makefile"})
_OTHER_FOLDERS = frozenset({"__pycache__", "__macosx", "node_modules"})


def walk(folder: str) -> Iterator[str | Failure]:
    empty = True
    for found in _below(folder):
        empty = False
        yield found
    if empty:
        yield failure_of(Source(folder), "this folder holds no level files")


def _below(top: str) -> Iterator[str | Failure]:
    # Each folder on the way down: its path, its identity and the names still to come.
    trail: list[tuple[str, object, list[str]]] = [("", None, [top + os.sep])]
    while trail:
        folder, _, names = trail[-1]
        if not names:
            trail.pop()
            continue
        path = folder + names.pop()
        if not path.endswith(os.sep):
            yield path
            continue
        try:
            status = os.stat(path)
            identity = status.st_dev, status.st_ino
            if all(identity != above for _, above, _ in trail):  # links may lead in a circle
                trail.append((path.rstrip(os.sep) + os.sep, identity, _names(path)))
        except OSError as error:
            yield unreadable(path, error)


def _names(folder: str) -> list[str]:
    """Last first. A folder's name ends in a separator, so that whole paths come out sorted."""
    names = []
    with os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name.lower()
            if name.startswith("."):
                continue
            if entry.is_dir():
                if name not in _OTHER_FOLDERS:
                    names.append(entry.name + os.sep)
            elif _may_be_level(name):
                names.append(entry.name)
    names.sort(reverse=True)
    return names


def _may_be_level(name: str) -> bool:
    stem, ending = os.path.splitext(name)
    return not (
        ending[1:] in _OTHER_ENDINGS
        or stem in _OTHER_STEMS
        or name == LEGEND_NAME
        or name.endswith("~")
    )
