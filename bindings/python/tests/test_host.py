"""How the package treats the Python that it runs in."""

import logging
import random
import re
import threading
import time

import numpy as np
import pytest

import debench

STUDY = {"replicates": 3, "scenarios": {"simulator": "gamma-poisson"}, "methods": "deseq2"}


def test_notices_are_logged(counts, samples, caplog):
    debench.analyze(counts, samples, "~ group")
    assert any(
        (record.name, record.levelno) == ("debench", logging.INFO) and "baseline" in record.message
        for record in caplog.records
    )


def test_notices_show_until_they_are_silenced(session):
    done = session("""
        import logging, sys, debench
        dataset = debench.simulate({"simulator": "gamma-poisson", "genes": 200})
        debench.analyze(dataset.counts, dataset.samples)
        logging.getLogger("debench").setLevel(logging.WARNING)
        debench.analyze(dataset.counts, dataset.samples)
    """)
    assert done.stderr.count("the model is ~ group") == 1
    assert done.stdout == ""


def test_the_progress_bar(capsys):
    debench.run(STUDY)
    assert capsys.readouterr().err == ""
    debench.run(STUDY, progress=True)
    assert re.search(r"\r\[#* *\] \d of 3 tasks\r +\r$", capsys.readouterr().err)


def test_random_numbers_are_untouched(counts, samples):
    before = random.getstate(), np.random.get_state()
    debench.analyze(counts, samples, "~ group", "samseq")
    np.testing.assert_equal((random.getstate(), np.random.get_state()), before)


def test_the_gil_is_released(tmp_path):
    """The run's program can end only once this thread has run meanwhile."""
    script = f"touch {tmp_path}/began; until [ -e {tmp_path}/go ]; do sleep 0.01; done; exit 9"
    method = {"command": ["sh", "-c", script, "{output}"], "timeout": 20}

    def let_go():
        while not (tmp_path / "began").exists():
            time.sleep(0.01)
        (tmp_path / "go").touch()

    threading.Thread(target=let_go, daemon=True).start()
    with pytest.raises(debench.FailedError, match="status 9"):
        debench.run({**STUDY, "replicates": 1, "methods": method})


def test_ctrl_c_stops_the_work_and_leaves_python_alive(session):
    done = session("""
        import os, signal, threading, time
        from pathlib import Path
        import debench

        signal.signal(signal.SIGINT, signal.default_int_handler)
        SESSION = os.getpid()

        def stuck(counts):
            Path("worker").write_text(str(os.getpid()))
            os.kill(SESSION, signal.SIGINT)
            time.sleep(600)

        def interrupted(work):
            try:
                work()
            except KeyboardInterrupt:
                print("interrupted")

        scenario = {"simulator": "gamma-poisson", "genes": 20000, "group_sizes": [20, 20]}
        experiment = {"scenarios": scenario, "methods": stuck}
        interrupted(lambda: debench.run(experiment, "out", threads=1))
        assert not Path("/proc", Path("worker").read_text()).exists()
        assert os.listdir("tmp") == []

        counts, samples, _ = debench.simulate(scenario)
        start = time.process_time()
        threading.Timer(0.2, os.kill, [SESSION, signal.SIGINT]).start()
        slow = {"prior_samples": 100000}
        interrupted(lambda: debench.analyze(counts, samples, method="bayseq", option=slow))
        time.sleep(0.5)
        assert time.process_time() - start < 1.5
        assert threading.active_count() == 1
        print(len(debench.analyze(counts, samples)))
    """)
    assert done.stdout.split() == ["interrupted", "interrupted", "20000"]


def test_a_thousand_calls_leak_nothing(session):
    done = session("""
        import ctypes, gc, logging, os, sys
        import debench

        class Heap(ctypes.Structure):
            _fields_ = [("before", ctypes.c_size_t * 4), ("mapped", ctypes.c_size_t),
                        ("between", ctypes.c_size_t * 2), ("used", ctypes.c_size_t),
                        ("after", ctypes.c_size_t * 2)]

        mallinfo2 = ctypes.CDLL(None).mallinfo2
        mallinfo2.restype = Heap
        logging.disable()
        scenario = {"simulator": "gamma-poisson", "genes": 100, "de_genes": 10}
        counts, samples, _ = debench.simulate(scenario)
        samples = samples.astype("category")

        def held_after(rounds):
            for _ in range(rounds):
                debench.analyze(counts, samples)
                debench.normalize(counts)
                debench.simulate(scenario)
                try:
                    debench.analyze(counts, samples, "~ absent")
                except debench.BadInputError:
                    pass
            sys._clear_type_cache()
            gc.collect()
            heap = mallinfo2()
            folders = "/proc/self/fd", "/proc/self/task", "tmp"
            entries = sum(len(os.listdir(folder)) for folder in folders)
            return heap.used + heap.mapped, sys.getallocatedblocks(), entries

        before = held_after(50)
        print(*(now - then for now, then in zip(held_after(250), before)))
    """)
    heap_bytes, objects, entries = map(int, done.stdout.split())
    # Less than the smallest block of malloc's for each call, and one object for each round.
    assert heap_bytes < 32 * 1000
    assert objects < 250
    assert entries <= 0
