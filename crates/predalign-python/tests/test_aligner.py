import doctest
import itertools
import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading

import predalign
import pytest
from predalign import records

BOUGHT, ACQUIRED = "🎉 Zoë Brill bought the dairy.", "The dairy was acquired by Zoë Brill."


@pytest.fixture(scope="module")
def aligner():
    return predalign.Aligner()


def linked(aligner):
    diff = aligner.align(BOUGHT, ACQUIRED)
    return [predicate.text for predicate in diff.predicates(diff.links[0])]


def test_the_example_in_the_docstring_runs():
    result = doctest.testmod(predalign)
    assert result.attempted > 0 and result.failed == 0


def test_the_stubs_match_the_module(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "predalign._native"], check=True, cwd=tmp_path)


@pytest.mark.parametrize(
    ("name", "options", "flags"),
    [
        ("align", {}, []),
        (
            "align",
            {"method": "mincut", "weights": (1, 2, 1, 1), "explain": True},
            ["--method=mincut", "--weights=1,2,1,1", "--explain"],
        ),
        ("fragments", {"patterns": True}, ["--patterns"]),
        ("fragments", {"method": "parole"}, ["--method=parole"]),
    ],
)
def test_results_equal_the_commands(command, many_pairs, name, options, flags):
    path = many_pairs(1)
    pair = json.loads(path.read_text())
    assert getattr(predalign, name)(pair["a"], pair["b"], **options).to_dict() == json.loads(
        command(name, "--pairs", path, *flags)
    )


def test_every_field_of_every_record_is_typed(aligner, examples, corpus):
    def check(value):
        if isinstance(value, list):
            return sum(map(check, value))
        if not isinstance(value, records.Record):
            return 0
        assert type(value).__name__ in repr(value)
        return 1 + sum(check(getattr(value, {"as": "compared_as"}.get(name, name))) for name in value.to_dict())

    texts = [path.read_text() for path in examples]
    results = [
        predalign.align(*texts[:2], explain=True),
        aligner.diff("# Fees\n\nPay [$5](/pay).", "# Fees\n\nPay [$6](/pay)."),
        aligner.survey(texts),
        aligner.parse(BOUGHT),
        next(predalign.pair(corpus)),
    ]
    assert all(check(result) > 2 for result in [*results, predalign.fragments(*texts[:2], patterns=True)])


def test_offsets_slice_python_strings(aligner):
    predicate = aligner.align(BOUGHT, ACQUIRED).a.predicates[0]
    assert [BOUGHT[span.start : span.end] for span in (predicate, predicate.arguments[1].head)] == ["bought", "dairy"]


def test_align_many_is_lazy_and_in_order(aligner):
    endless = ({"id": number, "a": BOUGHT * 40, "b": ACQUIRED} for number in itertools.count())
    assert [diff.id for diff in itertools.islice(aligner.align_many(endless), 5)] == [0, 1, 2, 3, 4]


def test_a_bad_row_is_raised_or_returned_in_its_place(aligner):
    pairs = [
        (BOUGHT, ACQUIRED),
        {"a": BOUGHT},
        (BOUGHT, float("nan")),
        ("\ud800", ""),
        (b"x", ""),
        "ab",
        (BOUGHT, ACQUIRED),
    ]
    results = list(aligner.align_many(pairs, errors="return"))
    assert [isinstance(result, predalign.InputError) for result in results] == [False, *[True] * 5, False]
    assert results[-1].id == 7
    strict = aligner.align_many(pairs)
    assert next(strict).links
    with pytest.raises(predalign.InputError, match='pair 2: has no field "b"'):
        next(strict)


def test_bad_options_and_models_have_their_own_errors(tmp_path):
    with pytest.raises(predalign.OptionError, match="learned"):
        predalign.Aligner(method="best")
    (tmp_path / "linker.safetensors").write_text("not a model")
    with pytest.raises(predalign.ModelError, match=r"linker\.safetensors"):
        predalign.Aligner(model=tmp_path)


def test_aligners_and_results_pickle():
    aligner = pickle.loads(pickle.dumps(predalign.Aligner(method="nearest")))
    diff = aligner.align(BOUGHT, ACQUIRED)
    assert diff.method == "nearest" and pickle.loads(pickle.dumps(diff)) == diff


def _put_linked(aligner, queue):
    queue.put(linked(aligner))


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_an_aligner_that_was_used_works_in_a_child_process(aligner, start):
    assert linked(aligner) == ["bought", "acquired"]
    context = multiprocessing.get_context(start)
    queue = context.Queue()
    context.Process(target=_put_linked, args=(aligner, queue), daemon=True).start()
    assert queue.get(timeout=120) == ["bought", "acquired"]


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and Python then installs no handler for it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_other_threads_run_during_a_call_and_ctrl_c_ends_it(ctrl_c):
    # The timer can only send the signal if the call has let go of the GIL. The call takes far longer.
    text, returned = " ".join(f"The ferry took {count} people to the island." for count in range(4000)), []
    aligner, timer = predalign.Aligner(threads=1), threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        returned.append(aligner.parse(text))
        timer.join()
    assert not returned


def test_a_notebook_gets_the_report_in_a_frame(aligner):
    diff = aligner.align("<b>Kim</b> won.", "<b>Kim</b> won.")
    assert diff._repr_html_().startswith("<iframe") and "&lt;b&gt;Kim" in diff.to_html() and "2 shared" in str(diff)


def test_a_file_keeps_its_blocks_and_what_was_not_read(aligner, tmp_path):
    page = tmp_path / "terms.html"
    page.write_text("<nav><a href=/>Home</a></nav><p>Pay <a href='/rent'>here</a>.<img src='map.png'>")
    file = predalign.read(page)
    side = aligner.diff(file, "Pay here.").to_dict()["a"]
    assert [block["kind"] for block in side["blocks"]] == ["paragraph", "margin"]
    assert side["blocks"][0]["links"][0]["target"] == "/rent"
    assert side["unread"] == file.unread == ["a picture: “map.png”"]
    with pytest.raises(predalign.InputError, match="max_depth"):
        predalign.read(page, max_depth=1)
