"""Draws error against time. Usage: chart.py POINTS.csv OUT.png, with columns job, engine, seconds, error."""
import csv
import sys

import matplotlib.pyplot as plt

with open(sys.argv[1], newline="") as file:
    points = list(csv.DictReader(file))
jobs, engines = (list(dict.fromkeys(point[key] for point in points)) for key in ("job", "engine"))
figure, panels = plt.subplots(1, len(jobs), figsize=(10, 4.2), sharey=True, layout="constrained")
for panel, job in zip(panels, jobs):
    for colour, engine in enumerate(engines):
        line = [(float(p["seconds"]), float(p["error"])) for p in points if (p["job"], p["engine"]) == (job, engine)]
        if line:
            panel.loglog(*zip(*line), "o-", color=f"C{colour}", markersize=4, label=engine)
    panel.set(title=job, xlabel="seconds on one core")
    panel.grid(alpha=0.3)
panels[0].set_ylabel("error of the price")
figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(engines), frameon=False)
figure.savefig(sys.argv[2], dpi=90)
