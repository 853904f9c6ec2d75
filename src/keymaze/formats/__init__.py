"""Readers: each turns a file or some Python data into levels."""
