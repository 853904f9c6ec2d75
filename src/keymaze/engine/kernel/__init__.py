"""The compiled part of the engine. These modules cannot run as plain Python.

Each has its code in a `.py`, its C declarations in a `.pxd` and its Python face in a `.pyi`.
docs/architecture.md has the glossary and the order in which to read them.
"""
