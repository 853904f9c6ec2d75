"""Turns a level into flat arrays and searches them. The only compiled code."""
