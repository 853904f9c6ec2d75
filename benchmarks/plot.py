"""The plot of the race: a row a workload, a mark a solver, on a logarithmic scale of time."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .race import Time

# Okabe and Ito's colours, and a shape each, so that colour is never alone.
STYLES = {
    "keymaze": ("#0072b2", "o"),
    "hand-written": ("#d55e00", "s"),
    "SciPy": ("#009e73", "^"),
    "DIDPPy": ("#cc79a7", "D"),
}
TICKS = {
    1e-5: "0.01 ms",
    1e-4: "0.1 ms",
    1e-3: "1 ms",
    1e-2: "10 ms",
    0.1: "100 ms",
    1: "1 s",
    10: "10 s",
}


def draw_plot(figures: dict[str, dict[str, Time]], path: Path) -> None:
    figure = Figure(figsize=(8, 1.2 + 0.36 * len(figures)), layout="constrained")
    axes = figure.subplots()
    for row, times in enumerate(figures.values()):
        ours = times["keymaze"].seconds
        best, finished = min((t.seconds, t.finished) for s, t in times.items() if s != "keymaze")
        axes.plot([ours, best], [row, row], color="#bbbbbb", linewidth=2, zorder=1)
        axes.annotate(
            "over " * (not finished)
            + f"{best / ours:.{0 if best > 10 * ours else 1}f}\N{MULTIPLICATION SIGN}",
            ((ours * best) ** 0.5, row),
            (0, 5),
            textcoords="offset points",
            ha="center",
            fontsize=8,
        )
        for solver, time in times.items():
            colour, marker = STYLES[solver]
            fill = colour if time.finished else "none"
            # Those that were stopped share one time, so they are set apart.
            height = row if time.finished else row + 0.26 * (list(STYLES).index(solver) - 2)
            axes.plot(
                time.seconds, height, marker, color=colour, markerfacecolor=fill, markersize=7
            )
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    ticks = {at: text for at, text in TICKS.items() if low <= at <= high}
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set_yticks(range(len(figures)), list(figures))
    axes.set_ylim(len(figures) - 0.5, -0.7)
    axes.set_xlabel("CPU time a file, reading included (less is better)")
    axes.set_axisbelow(True)
    axes.grid(axis="x", color="#e6e6e6")
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    keys = [
        Line2D([], [], color=colour, marker=marker, linestyle="", label=solver)
        for solver, (colour, marker) in STYLES.items()
    ]
    keys.append(
        Line2D([], [], color="grey", marker="^", mfc="none", ls="", label="stopped unfinished")
    )
    figure.legend(handles=keys, loc="outside upper center", ncols=len(keys), frameon=False)
    with matplotlib.rc_context({"svg.hashsalt": "keymaze"}):  # the same figures, the same file
        figure.savefig(path, metadata={"Date": None})
