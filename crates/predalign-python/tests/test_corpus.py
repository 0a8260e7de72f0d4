import json

import duckdb
import pandas as pd
import predalign
import pytest

TABLES = ("pairs", "links", "implicit", "realisations", "fragments", "paraphrases")


def test_pair_gives_the_commands_records_and_feeds_align_many(command, corpus):
    pairs = list(predalign.pair(corpus, window=3))
    assert [pair.to_dict() for pair in pairs] == [
        json.loads(line) for line in command("pair", corpus, "--window=3").splitlines()
    ]
    assert [diff.a.id for diff in predalign.align_many(pairs)] == [pair.a.id for pair in pairs] != []


def test_mine_writes_the_commands_tables_and_they_open_in_pandas_and_duckdb(command, corpus, tables, tmp_path):
    summary = predalign.mine(corpus, out=tmp_path / "ours", shard_pairs=2)
    command("mine", corpus, "--out", tmp_path / "theirs", "--shard-pairs=2")
    assert tables(tmp_path / "ours") == tables(tmp_path / "theirs")
    counts = {"pairs": summary.corpus["pairs"], **summary.rows, "paraphrases": summary.paraphrases}
    for name in TABLES:
        folder = tmp_path / "ours" / name
        assert (
            len(pd.read_parquet(folder))
            == duckdb.sql(f"select count(*) from '{folder}/*.parquet'").fetchall()[0][0]
            == counts[name]
            > 0
        )
    pairs, links = (pd.read_parquet(tmp_path / "ours" / name) for name in TABLES[:2])
    assert all(
        row.a_text_pair[row.a_start : row.a_end] == row.a_text
        for row in links.merge(pairs, on="id", suffixes=("", "_pair")).itertuples()
    )


@pytest.mark.parametrize("dates", ["datetime64[ns]", "datetime64[ms]", "str"])
def test_a_parquet_corpus_from_pandas_gives_the_same_pairs(corpus, tmp_path, dates):
    frame = pd.DataFrame(map(json.loads, corpus.read_text().splitlines())).astype({"date": dates})
    frame.rename(columns={"title": "Headline", "text": "BODY", "date": "published"}).to_parquet(
        tmp_path / "corpus.parquet"
    )
    assert list(predalign.pair(tmp_path / "corpus.parquet")) == list(predalign.pair(corpus))


def test_a_missing_corpus_is_an_input_error(tmp_path):
    with pytest.raises(predalign.InputError, match="nowhere"):
        predalign.mine(tmp_path / "nowhere", out=tmp_path / "out")
