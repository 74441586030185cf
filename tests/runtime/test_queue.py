from sutler.kube.resource import Key
from sutler.runtime.queue import MAX_BACKOFF, WorkQueue, backoff
from tests.support.in_process import FalseClock

A = Key("n", "a")


async def drained(queue):
    return [await queue.take() for _ in range(len(queue))]


async def test_a_key_is_held_once_and_never_handed_out_twice():
    queue = WorkQueue(FalseClock())
    for urgent in (False, True, False):
        queue.add(A, urgent)
    assert await drained(queue) == [A]
    queue.add(A)
    assert len(queue) == 0
    queue.done(A)
    assert await drained(queue) == [A]


async def test_a_timer_is_replaced_by_the_next_pass():
    queue = WorkQueue(clock := FalseClock())
    for seconds in (10, 20):
        queue.add(A)
        queue.done(await queue.take(), seconds)
    clock.advance(19)
    assert len(queue) == 0
    clock.advance(1)
    assert await drained(queue) == [A]


async def test_a_fresh_edit_passes_a_backlog():
    for backlog_is_urgent in (False, True):
        for edited in (Key("n", "edited"), Key("other", "edited")):
            queue = WorkQueue(FalseClock())
            for number in range(100):
                queue.add(Key("n", str(number)), backlog_is_urgent)
            queue.add(edited)
            assert (await drained(queue)).index(edited) < 3


async def test_routine_work_does_not_starve():
    queue = WorkQueue(FalseClock())
    queue.add(A, urgent=False)
    for number in range(100):
        queue.add(Key("n", str(number)))
    assert (await drained(queue)).index(A) < 8


def test_backoff_grows_to_its_cap():
    assert backoff(1) < backoff(2) < backoff(3) < 1.01
    assert MAX_BACKOFF * 0.8 <= backoff(10**6) <= MAX_BACKOFF
