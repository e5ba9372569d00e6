"""The learning curve."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pytest_code2lean.gym.files import read_lines


def plot(folder: Path, title: str) -> None:
    metrics, figure = list(read_lines(folder / "metrics.jsonl", dict)), Figure(layout="constrained")
    axes = figure.add_subplot(title=title, xlabel="steps taken", ylabel="pass rate, with its 95% interval", ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    for split in ("heldout", "train"):
        if rows := [row for row in metrics if row["split"] == split and "pass_rate" in row]:
            steps = [row["step"] for row in rows]
            axes.plot(steps, [row["pass_rate"] for row in rows], marker="o", label=split, clip_on=False)
            axes.fill_between(steps, *zip(*(row["interval"] for row in rows), strict=True), alpha=0.15)
    if rows := [row for row in metrics if "loss" in row]:
        losses = axes.twinx()
        losses.plot([row["step"] for row in rows], [row["loss"] for row in rows], color="grey", label="loss")
        losses.set(ylabel="loss", ylim=(0, None))
    figure.legend(loc="outside lower center", ncols=3)
    figure.savefig(folder / "curve.png")
