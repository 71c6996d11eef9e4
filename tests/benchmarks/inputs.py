"""Seeded inputs."""

import numpy as np
import sympy


def literal_text(rng, index):
    return f"{'~' * rng.randrange(2)}l{index}"


def conjunction_text(rng, m, length):
    return " & ".join(literal_text(rng, i) for i in rng.sample(range(1, m + 1), length))


def nested_text(rng, m, leaves):
    if leaves == 1:
        return literal_text(rng, rng.randint(1, m))
    left = rng.randint(1, leaves - 1)
    parts = nested_text(rng, m, left), nested_text(rng, m, leaves - left)
    return f"{'~' * (rng.random() < 0.2)}({parts[0]} {rng.choice('&|')} {parts[1]})"


def cnf(rng, m, clauses):
    names = sympy.symbols(f"l1:{m + 1}")
    return sympy.And(
        *(
            sympy.Or(*(x if rng.randrange(2) else ~x for x in rng.sample(names, 3)))
            for _ in range(clauses)
        )
    )


def neighbourhoods(rng, nodes, links=3):
    """The closed neighbourhoods of a Barabási–Albert graph."""
    matrix, ends = np.eye(nodes, dtype=bool), list(range(links))
    for node in range(links, nodes):
        chosen = set()
        while len(chosen) < links:
            chosen.add(rng.choice(ends))
        for other in sorted(chosen):
            matrix[node, other] = matrix[other, node] = True
            ends += [node, other]
    return matrix


def write_csv(path, rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    words = np.array(["sunny", "rainy", "warm", "cold"])
    codes = rng.integers(0, 3, (rows, columns))
    labels = np.where((codes[:, 0] == 0) & (codes[:, 2] == 1), "yes", "no")
    with open(path, "w") as file:
        file.write(",".join([*(f"c{i}" for i in range(columns)), "label"]) + "\n")
        for row, label in zip(words[codes].tolist(), labels.tolist()):
            file.write(f"{','.join(row)},{label}\n")
