"""Prints an experiment of plausible studies, drawn at random, for sturdy-voom and voom.

    python3 tests/bench/draw-scenarios.py SEED [SCENARIOS] > drawn.yaml
"""
import json
import random
import sys

RATES = "FROM metric_summary WHERE metric = 'efdr' AND threshold = 0.05"
EXCEEDED = "rate_verdict(mean, mcse, replicates, threshold) = 'exceeded'"
POWER_RATIO = f"""
    SELECT avg(ours.mean / theirs.mean)
    FROM metric_summary ours JOIN metric_summary theirs USING (scenario, metric, threshold)
    WHERE ours.method = 'sturdy-voom' AND theirs.method = 'voom' AND metric = 'power'
      AND threshold = 0.05
      AND scenario NOT IN (SELECT scenario {RATES} AND method = 'voom' AND {EXCEEDED})"""


def draw_difficulties(draws: random.Random) -> dict[str, object]:
    calm = draws.uniform(-3.5, -2)
    noisy = calm + draws.uniform(0.5, 1.4)
    choices: dict[str, object] = {
        "phi": [f"lognormal({noisy:.2f}, 0.7)", f"lognormal({calm:.2f}, 0.7)"],
        "shape": draws.choice([-2, 0.5, 0.8]),
        "outliers_high": draws.choice([0.005, 0.02]),
        "outlier_sd": draws.choice([0.5, 1]),
        "hidden_sd": draws.choice([0.2, 0.4]),
        "library_sd": 1.2}
    return {key: choices[key] for key in draws.sample(sorted(choices), draws.choice([1, 2]))}


def draw_scenario(draws: random.Random, number: int) -> dict[str, object]:
    size = draws.choice([3, 4, 5, 6, 8, 12, 20, 40])
    difficulties = draw_difficulties(draws)
    return {
        "name": f"study {number}",
        "simulator": "poisson-tweedie" if "shape" in difficulties else "gamma-poisson",
        "preset": draws.choice(["cell-culture", "inbred-animals", "human-cohort"]),
        "genes": 3000,
        "filter": "expressed",
        "group_sizes": draws.sample([size, size * draws.choice([1, 1, 2, 3])], 2),
        "de_share": draws.choice([0.05, 0.1, 0.3]),
        "up_share": draws.choice([0.5, 0.5, 0.8]),
        "fold_change": "uniform(1.5, 4)",
        **difficulties}


def main(seed: int, scenarios: int = 200) -> None:
    draws = random.Random(seed)
    ours = f"{RATES} AND method = 'sturdy-voom'"
    print(json.dumps({
        "name": "Plausible studies",
        "seed": seed,
        "replicates": 100,
        "keep_replicates": 0,
        "scenarios": [draw_scenario(draws, number + 1) for number in range(scenarios)],
        "methods": ["sturdy-voom", "voom"],
        "claims": [
            {"id": "exceeded", "description": "The share of studies that exceed the FDR",
             "target": 0, "at_most": 0.01, "query": f"SELECT avg({EXCEEDED}) {ours}"},
            {"id": "worst", "description": "The highest FDR",
             "target": 0.05, "at_most": 0.08, "query": f"SELECT max(mean) {ours}"},
            {"id": "power", "description": "Power over voom's, where voom holds its FDR",
             "target": 1, "at_least": 0.97, "query": POWER_RATIO}]}, indent=1))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
