"""Every speed target, as a ratio: python -m tests.benchmarks [NAME ...] [--seed N]"""

from argparse import ArgumentParser
from random import Random

from tests.benchmarks import capacity, learning, logic
from tests.benchmarks.measure import ratio

GROUPS = {group.__name__: group for module in (logic, learning, capacity) for group in module.RACES}

parser = ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help=", ".join(GROUPS))
parser.add_argument("--seed", default="0")
args = parser.parse_args()

print("| job | against | target | measured | our time |\n|---|---|---|---|---|")
for name in args.names or GROUPS:
    for race in GROUPS[name](Random(args.seed)):
        ours, theirs = ratio(race)
        times = theirs / ours
        measured = f"{times:,.{2 if times < 2 else 1 if times < 100 else 0}f}×"
        measured += " (missed)" * (times < race.target)
        row = [race.job, race.against, f"{race.target}×", measured, f"{1000 * ours:,.1f} ms"]
        print(f"| {' | '.join(row)} |", flush=True)
