import threading

import pytest

from immanqt.core.task import Cancelled, Countdown, Task


def test_map_keeps_the_order_and_reports_within_its_part():
    seen = []
    task = Task(lambda share, _: seen.append(share)).part(0.5, 1)
    assert task.map(lambda n: n * n, range(50)) == [n * n for n in range(50)]
    assert 0.5 == min(seen) < max(seen) < 1


def test_a_cancel_stops_between_items():
    task, done = Task(), []
    with pytest.raises(Cancelled):
        task.map(lambda n: (done.append(n), task.stop.set()), range(1000))
    assert len(done) <= task.threads


def test_an_error_in_any_thread_is_raised():
    with pytest.raises(ZeroDivisionError):
        Task().map(lambda n: 1 / (n - 7), range(20))


def test_a_cancel_does_not_wait_for_a_long_call():
    task, release = Task(), threading.Event()
    task.stop.set()
    with pytest.raises(Cancelled):
        task.wait(release.wait)
    release.set()


def test_maps_can_nest():
    task = Task()
    assert task.map(lambda n: sum(task.map(abs, range(n))), range(30)) == [
        sum(range(n)) for n in range(30)
    ]


def test_the_time_left_follows_the_pace(monkeypatch):
    clock = iter([100, 100.5, 110, 110, 110])
    monkeypatch.setattr("immanqt.core.task.monotonic", lambda: next(clock))
    countdown = Countdown()
    said = [str(countdown.left(share)) for share in (0.5, 0.001, 0.3, 0.05)]
    assert said == ["None", "None", "about 24 s left", "about 3 min left"]
