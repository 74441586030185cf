"""Whatever goes wrong on the way, each step must end as it does undisturbed.

`./dev test --all` tries a seeded sample of the disturbances, and `./dev faults` all of them.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from sutler.credentials.ledger import Ledger
from tests.faults.choice import CHOICE, SEED, TO_REPEAT
from tests.faults.disturbances import Kill, LoseReply, Undisturbed, every_disturbance, sample
from tests.faults.run import Run
from tests.faults.scenarios.barbican import Barbican
from tests.faults.scenarios.cluster import Cluster
from tests.faults.scenarios.endings import Endings
from tests.faults.scenarios.identity import Identity
from tests.faults.scenarios.jetstream import JetStream
from tests.faults.scenarios.qdrant import Qdrant
from tests.faults.scenarios.s3 import S3

pytestmark = pytest.mark.slow

SCENARIOS = [Identity, Endings, JetStream, Cluster, S3, Qdrant, Barbican]


@pytest.fixture
def play(plane, new_namespace, processes, scenario):
    def play(disturbance, expected=None, **options):
        with Run(plane, new_namespace(), processes.directory, disturbance, SEED) as run:
            try:
                return run, run.play(scenario(run, common), expected, **options)
            except Exception as error:
                writes = "\n".join(f"  {step}: {', '.join(made)}" for step, made in run.writes.items())
                error.add_note(
                    f"{disturbance} in {scenario.__name__}. Writes:\n{writes}\n{run.log()[-3000:]}"
                )
                error.add_note(TO_REPEAT)
                raise

    with scenario.shared(plane, new_namespace(), processes) as common:
        yield play


def chosen(disturbances, scenario):
    if CHOICE != "sample":
        return [each for each in disturbances if CHOICE == "all" or CHOICE in str(each)]
    return sample(disturbances, f"{SEED}{scenario.__name__}")


@pytest.mark.timeout(600 if CHOICE == "sample" else 7200)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_ends_as_the_undisturbed_run_does(play, scenario):
    baseline, expected = play(Undisturbed())
    most_writes = baseline.most_writes
    print(
        f"\n{scenario.__name__}, seed {SEED}:",
        {step: len(made) for step, made in baseline.writes.items()},
        "writes",
    )

    def faults_survived(disturbance):
        run, _ = play(disturbance, expected)
        print(f"  {disturbance}: faults injected: {run.struck}")
        if CHOICE == "sample" and isinstance(disturbance, Kill | LoseReply) and not run.struck:
            return faults_survived(replace(disturbance, at=run.most_writes))  # it ended before that write
        return run.struck

    disturbances = chosen(every_disturbance(most_writes, bool(baseline.relays)), scenario)
    with ThreadPoolExecutor(scenario.runs_at_once) as pool:  # a run mostly waits
        runs = {each: pool.submit(faults_survived, each) for each in disturbances if not each.hits_every_run}
    struck = {each: run.result() for each, run in runs.items()}
    struck |= {each: faults_survived(each) for each in disturbances if each.hits_every_run}
    idle = [each for each, faults in struck.items() if not faults]
    print(f"  {len(struck)} runs, {sum(struck.values())} faults; none in {idle}")
    # Passes that coincide save writes, so a run may end before its last positions.
    assert all(isinstance(each, Kill | LoseReply) and each.at > most_writes / 2 for each in idle), idle


def forget_the_ledger():
    """The planted bug: a rotation is recorded in status alone, which a crash can part from the Secret."""
    Ledger.read = classmethod(lambda cls, annotations: None)


@pytest.mark.parametrize("scenario", [S3])
def test_a_planted_bug_is_found(play, scenario):
    baseline, expected = play(Undisturbed(), planted_bug=forget_the_ledger, last="rotate")
    position = next(n for n, write in enumerate(baseline.writes["rotate"], 1) if write.endswith("/kept-s3"))
    with pytest.raises(AssertionError, match=r"after `rotate`, more values were ever stored"):
        play(Kill(position), expected, planted_bug=forget_the_ledger, last="rotate")
