"""Whatever goes wrong on the way, each step must end as it does undisturbed.

`./dev test` tries a seeded sample of the disturbances, and `./dev faults` all of them.
"""

import os
import random

import pytest

from tests.faults.disturbances import Kill, LoseReply, Undisturbed, every_disturbance
from tests.faults.run import Run
from tests.faults.scenarios.jetstream import JetStream

SCENARIOS = [JetStream]
CHOICE = os.environ.get("SUTLER_FAULTS", "sample")
"""`sample`, `all`, or a part of a disturbance's name as printed, such as `Kill(at=3)` or `Refuse`."""
SEED = os.environ.get("SUTLER_FAULTS_SEED", "1")


@pytest.fixture
def play(plane, new_namespace, processes):
    def play(scenario, disturbance, expected=None, **options):
        with Run(plane, new_namespace(), processes.directory, disturbance, SEED) as run:
            try:
                return run, run.play(scenario(run), expected, **options)
            except Exception as error:
                writes = "\n".join(f"  {step}: {', '.join(made)}" for step, made in run.writes.items())
                error.add_note(
                    f"{disturbance} in {scenario.__name__}. Writes:\n{writes}\n{run.log()[-3000:]}"
                )
                raise

    return play


def chosen(disturbances, scenario):
    if CHOICE != "sample":
        return [each for each in disturbances if CHOICE == "all" or CHOICE in str(each)]
    pick = random.Random(f"{SEED}{scenario.__name__}").choice
    crashes = [each for each in disturbances if isinstance(each, Kill | LoseReply) and each.at <= 4]
    return [pick(crashes), pick([each for each in disturbances if each.quick])]


@pytest.mark.timeout(600 if CHOICE == "sample" else 7200)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_ends_as_the_undisturbed_run_does(play, scenario):
    baseline, expected = play(scenario, Undisturbed())
    most_writes = max(map(len, baseline.writes.values()))
    print(f"\n{scenario.__name__}:", {step: len(made) for step, made in baseline.writes.items()}, "writes")
    struck = 0
    for disturbance in chosen(every_disturbance(most_writes, bool(baseline.relays)), scenario):
        run, _ = play(scenario, disturbance, expected)
        print(f"  {disturbance}: faults injected: {run.struck}")
        struck += run.struck
    assert struck or CHOICE not in ("sample", "all")
