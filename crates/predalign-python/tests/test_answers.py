import predalign
import pytest

SOURCE = "The hall seats 90 people."


def test_a_question_is_applied():
    record = predalign.check(SOURCE, "Yes.", question="Is the hall heated?", effort="fast")
    assert record.b.sentences[0].read_as == ["The hall is heated."]


def test_a_failed_assertion_shows_the_sentence_and_its_evidence():
    assert predalign.assert_supported([SOURCE], SOURCE, effort="fast").b.sentences[0].verdict == "supported"
    with pytest.raises(AssertionError, match=r"(?s)seats 400 people.*evidence: The hall seats 90 people"):
        predalign.assert_supported([SOURCE], "The hall seats 400 people.", effort="fast")
    with pytest.raises(AssertionError, match="empty"):
        predalign.assert_supported(SOURCE, "")


@pytest.mark.parametrize("gate", [{"fail_on": None}, {"fail_on": "wrong"}, {"min_support": 50}])
def test_a_gate_that_makes_no_sense_is_refused(gate):
    with pytest.raises(predalign.OptionError):
        predalign.assert_supported(SOURCE, SOURCE, **gate)
