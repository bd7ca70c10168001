#!/usr/bin/env python3
"""Prints the benchmarks' JSON output as Markdown tables, and plots time per follower against squad size."""
import argparse
import json
import math
import sys
from pathlib import Path
from types import SimpleNamespace

sys.dont_write_bytecode = True
from plot import log_log_plot  # noqa: E402

PEER = "DetourCrowd"
CONTENDERS = ["Retinue", "classic preset", PEER, f"{PEER} with avoidance"]
MISSING = "–"


def read_runs(path):
    """Returns the context and the runs. A run is named group/variant/level/followers, and has its counters."""
    document = json.loads(path.read_text(encoding="utf-8-sig"))
    runs = {}
    for entry in document["benchmarks"]:
        if entry.get("error_occurred"):
            print(f"{entry['name']} failed: {entry['error_message']}", file=sys.stderr)
        elif entry["run_type"] == "iteration":
            group, variant, level = entry["name"].split("/")[:3]
            run = SimpleNamespace(**entry, group=group, variant=variant, level=level)
            run.followers = round(run.followers)
            runs[run.name] = min(runs.get(run.name, run), run, key=lambda repetition: repetition.tick_ns)
    return document["context"], list(runs.values())


def figure(value, digits=3):
    """With that many significant digits, and at most two decimals."""
    if value == 0:
        return "0"
    decimals = min(digits - 1 - math.floor(math.log10(value)), 2)
    return f"{round(value, decimals):,.{max(decimals, 0)}f}"


def scaled(value, step, units):
    for unit in units:
        if value < 999.5 or unit == units[-1]:
            return f"{figure(value)} {unit}"
        value /= step


def duration(nanoseconds):
    return scaled(nanoseconds, 1000, ["ns", "µs", "ms"])


def size(count):
    return scaled(count, 1024, ["B", "KB", "MB"])


def ratio(a, b):
    return f"{figure(a / b, 2)}×" if b > 0 else MISSING


def quality(name, scale=1):
    return lambda run: f"{getattr(run, name) * scale:.{1 if scale > 1 else 2}f}" if hasattr(run, name) else MISSING


def table(title, runs, columns, text_columns=1):
    if not runs:
        return
    rule = ["---" if i < text_columns else "---:" for i in range(len(columns))]
    rows = [[heading for heading, _ in columns], rule, *([cell(run) for _, cell in columns] for run in runs)]
    print(f"### {title}\n", *(f"| {' | '.join(row)} |" for row in rows), "", sep="\n")


LEVEL = ("Level", lambda run: run.level)
FOLLOWERS = ("Followers", lambda run: f"{run.followers:,}")
EACH = ("ns per follower", lambda run: figure(run.follower_ns))
MEAN = ("Mean tick", lambda run: duration(run.tick_ns))
WORST = ("Worst tick", lambda run: duration(run.worst_ns))
CASTS = ("Casts per tick", lambda run: f"{run.casts:.2f}")
MEMORY = ("Memory", lambda run: size(run.bytes))


def named(heading):
    return (heading, lambda run: run.variant)


class Report:
    def __init__(self, runs):
        self.runs = runs

    def group(self, group, variant=None):
        return [run for run in self.runs if run.group == group and variant in (None, run.variant)]

    def beside(self, variant, cell):
        """A cell made from a run and its twin of another variant, on the same level with as many followers."""

        def either(run):
            twins = self.group(run.group, variant)
            return next((cell(run, t) for t in twins if (t.level, t.followers) == (run.level, run.followers)), MISSING)

        return either

    def comparison(self):
        levels = list(dict.fromkeys(run.level for run in self.group("compare")))
        runs = sorted(self.group("compare"),
                      key=lambda run: (levels.index(run.level), run.followers, CONTENDERS.index(run.variant)))
        table("Time beside DetourCrowd, in ns per follower per tick", self.group("compare", "Retinue"), [
            LEVEL, FOLLOWERS,
            *((name, self.beside(name, lambda _, twin: figure(twin.follower_ns))) for name in CONTENDERS),
            (f"{PEER} ÷ Retinue", self.beside(PEER, lambda run, twin: ratio(twin.tick_ns, run.tick_ns)))])
        table("Quality beside time (lower is better)", runs, [
            LEVEL, named("Method"), FOLLOWERS, EACH, WORST, CASTS, ("Lost %", quality("lost", 100)),
            ("Gap, m", quality("gap")), ("Overlap %", quality("overlap", 100)), ("Grind %", quality("grind", 100)),
            ("In the way %", quality("in_way", 100)), ("Acceleration, m/s²", quality("acceleration")),
            ("Fidget, m/s", quality("fidget"))], text_columns=2)

    def sizes(self):
        def own(cell):
            return self.beside("own work", lambda _, twin: cell(twin))

        table("Squad size", self.group("size", "with casts"), [
            LEVEL, FOLLOWERS, EACH, MEAN, WORST, CASTS, ("Own work, mean", own(MEAN[1])),
            ("Own work, worst ÷ mean", own(lambda run: ratio(run.worst_ns, run.tick_ns))),
            ("The same in the first second", own(lambda run: ratio(run.start_ns, run.tick_ns))), MEMORY])
        table("Squad size, 40 seconds after setting off", self.group("march"), [
            LEVEL, FOLLOWERS, EACH, MEAN, WORST, CASTS, ("Moving %", quality("moving", 100))])

    def rest(self):
        table("At rest", self.group("rest", "at rest"), [
            LEVEL, FOLLOWERS, ("Moving", self.beside("moving", lambda _, twin: duration(twin.tick_ns))),
            ("At rest", MEAN[1]),
            ("At rest ÷ moving", self.beside("moving", lambda run, twin: ratio(run.tick_ns, twin.tick_ns))),
            ("Casts per second at rest", lambda run: f"{run.casts * 60:.2f}")])

    def variants(self):
        for group, title, heading in [
            ("part", "Each part alone", "Part"),
            ("trail", "Trail length, with one follower left at the start", "Footprints"),
            ("formation", "Formations", "Formation"),
            ("vector", "Vector types", "Vector"),
            ("usage", "Deferred casts, churn and copying", "Use"),
            ("adapter", "Adapters, casts included", "Adapter"),
            ("threads", "Many squads of 4", "Threads"),
        ]:
            runs = sorted(self.group(group), key=lambda run: run.followers)
            table(title, runs, [named(heading), FOLLOWERS, EACH, MEAN, WORST, CASTS, MEMORY])

    def plot(self):
        """Drawn for the level with the widest range of sizes, or None if no run is of a kind that it shows."""
        compared = self.group("compare") + self.group("size", "with casts")
        if not compared:
            return None
        level = max(compared, key=lambda run: run.followers).level
        series = {}
        for run in compared:
            if run.level == level:
                name = run.variant if run.group == "compare" else "Retinue"
                series.setdefault(name, {}).setdefault(run.followers, run.follower_ns)
        return log_log_plot({name: sorted(series[name].items()) for name in CONTENDERS if name in series},
                            f"CPU per follower per tick, casts included ({level} level)", "followers", "ns")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the file that --benchmark_out wrote")
    parser.add_argument("--plot", type=Path, help="the SVG file to write")
    arguments = parser.parse_args()
    try:
        context, runs = read_runs(arguments.results)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        sys.exit(f"{arguments.results} cannot be read as retinue_bench's JSON output: {error!r}")
    if context.get("depth") == "quick":
        print("These figures are from a --quick run, and mean nothing.\n")
    report = Report(runs)
    report.comparison()
    report.sizes()
    report.rest()
    report.variants()
    if arguments.plot and (plot := report.plot()):
        arguments.plot.write_text(plot, encoding="utf-8")


if __name__ == "__main__":
    main()
