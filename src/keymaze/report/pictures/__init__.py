"""Levels and answers as pictures. Each kind is imported only when it is asked for."""
