"""News collections: a real crawl, articles grouped by story, and articles with rated summaries."""

import hashlib
import json
import random
from datetime import date, timedelta

from .folder import Folder, Record, set_name
from .sources import Sources


def write_stories(data: Folder, stem: str, articles: list[tuple[str, Record]]) -> None:
    """Ids are hashes, and records are in id order, so that neither gives the story away."""
    named = sorted(
        {
            hashlib.sha1(json.dumps(article).encode()).hexdigest()[:10]: (story, article) for story, article in articles
        }.items()
    )
    data.write_set(
        stem,
        ({"id": i, **article} for i, (_, article) in named),
        ({"id": i, "story": story, "source": a["source"]} for i, (story, a) in named),
    )


def scatter(story_date: str, title: str) -> str:
    """The source dates stories, not articles. Spread them as real articles are: about 65% of pairs share a day."""
    days = random.Random(title).choices((0, 1, -1, 2), (79, 12, 6, 3))[0]
    return str(date.fromisoformat(story_date[:10]) + timedelta(days))


def build_allsides(sources: Sources, data: Folder) -> None:
    text = sources.read(
        "HLTCHKUST/framing-bias-metric", "data/raw_crawled/headline_11_2021-10-19_crawled_all.jsonl"
    ).decode()
    stories = sorted((json.loads(line) for line in text.split("\n") if line), key=lambda story: story["date"])
    half = len(stories) // 2
    for stem, part in (("news/allsides-dev", stories[:half]), ("test/allsides-test", stories[half:])):
        write_stories(
            data,
            stem,
            [
                (
                    str(story["id"]),
                    {
                        "title": n["newsTitle"],
                        "date": scatter(story["date"], n["newsTitle"]),
                        "source": n["newsSource"],
                        "text": "\n\n".join(n["newBody"]),
                    },
                )
                for story in part
                for n in story["news"].values()
                if n.get("newsTitle")
            ],
        )


def crawl(sources: Sources) -> list[Record]:
    articles = (json.loads(file) for _, file in sources.tree("ramybaly/Article-Bias-Prediction", "data/jsons", ".json"))
    return [
        {"id": a["ID"], "title": a["title"], "date": a["date"], "source": a["source"], "text": a["content_original"]}
        for a in articles
    ]


def build_crawl(sources: Sources, data: Folder) -> None:
    recent = [r for r in crawl(sources) if "2019-07" <= r["date"][:7] <= "2020-07"]
    data.write_records("news/crawl.jsonl.gz", recent)
    data.write_records("news/crawl-one-week.jsonl", (r for r in recent if "2020-06-01" <= r["date"] <= "2020-06-07"))


def build_summaries(sources: Sources, data: Folder) -> None:
    """QAGS: a summary sentence is supported when all three raters said so, and unsupported when most did not."""
    for corpus in ("cnndm", "xsum"):
        articles = [
            json.loads(line) for line in sources.read("W4ngatang/qags", f"data/mturk_{corpus}.jsonl").splitlines()
        ]
        for split, part in (("dev", articles[::2]), ("test", articles[1::2])):
            rated = [
                (a["article"], s["sentence"], [r["response"] for r in s["responses"]].count("yes"))
                for a in part
                for s in a["summary_sentences"]
            ]
            clear = {f"{corpus}-{split}-{n}": row for n, row in enumerate(rated) if row[2] != 2}
            data.write_set(
                set_name("summaries", corpus, split),
                ({"id": i, "a": a, "b": b} for i, (a, b, _) in clear.items()),
                ({"id": i, "supported": yes == 3} for i, (_, _, yes) in clear.items()),
            )
