"""Readers: each turns a file, a text or some Python data into levels."""

from .loading import FORMATS, load, load_all, loads, read_levels
from .source import NotALevel

__all__ = ["FORMATS", "NotALevel", "load", "load_all", "loads", "read_levels"]
