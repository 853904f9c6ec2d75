"""The inputs of programming judges, each read as an ordinary level."""

PROBLEMS = (
    "leetcode864",
    "programmers81304",
    "boj9328",
    "boj1194",
    "aoc2019-18a",
    "aoc2019-18b",
)
