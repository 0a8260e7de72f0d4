//! Corpora as news tools export them.

use std::path::Path;

use predalign::Document;
use predalign_corpus::day_of;
use predalign_corpus::input::Corpus;
use predalign_io::Result;
use serde_json::{Value, json};

const TEXT: &str = "A ferry ran aground near the harbour on Tuesday, and the crew led everyone ashore.";

fn articles(corpus: &Corpus) -> Result<Vec<Document>> {
    let (mut reader, mut found) = (corpus.reader(), Vec::new());
    for path in corpus.files()? {
        reader.read(&path, &mut |article| {
            found.push(article.document);
            Ok(())
        })?;
    }
    Ok(found)
}

fn in_folder(files: &[(&str, String)]) -> Result<Vec<Document>> {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    articles(&Corpus { paths: vec![folder.path().into()], ..Corpus::default() })
}

/// Checks that some files give just the ferry's article, with its headline, day and outlet, and returns its id.
#[track_caller]
fn give_the_article(files: &[(&str, String)]) -> Value {
    let found = in_folder(files).unwrap();
    let [Document { id, title, date, source, text, .. }] = &found[..] else { panic!("{found:?}") };
    let described = json!([title, date.as_deref().and_then(day_of), source, text.ends_with(TEXT)]);
    assert_eq!(described, json!(["Ferry aground", "1999-03-12", "post.example", true]), "{files:?}");
    id.clone()
}

fn fixture(name: &str) -> Corpus {
    Corpus { paths: vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)], ..Corpus::default() }
}

fn warc_record(kind: &str, block: &str) -> String {
    let headers = "WARC-Target-URI: https://www.post.example/ferry\r\nWARC-Date: 1999-03-12T09:00:00Z";
    format!("WARC/1.0\r\nWARC-Type: {kind}\r\n{headers}\r\nContent-Length: {}\r\n\r\n{block}\r\n\r\n", block.len())
}

#[test]
fn each_tools_json_gives_the_article() {
    let (title, url) = ("Ferry aground", "https://www.Post.example:443/ferry?page=1");
    let exports = [
        // trafilatura, news-please, newspaper4k, NewsAPI, Media Cloud and CC-News.
        json!({"title": title, "hostname": "post.example", "date": "1999-03-12", "id": null, "text": TEXT, "source": url}),
        json!({"title": title, "date_download": "2024-01-01", "date_publish": "1999-03-12 09:00:00", "text": null, "maintext": TEXT, "source_domain": "post.example"}),
        json!({"url": url, "title": title, "publish_date": "1999-03-12T09:00:00", "meta_site_name": "", "text": TEXT}),
        json!({"status": "ok", "articles": [{"source": {"id": null, "name": "post.example"}, "title": title, "publishedAt": "1999-03-12T09:00:00Z", "content": format!("{TEXT} [+2104 chars]")}]}),
        json!({"title": title, "media_name": "post.example", "indexed_date": "2024-01-01", "publish_date": "1999-03-12", "text": TEXT}),
        json!({"requested_url": url, "plain_text": TEXT, "published_date": "1999-03-12", "title": title}),
    ];
    for export in exports {
        give_the_article(&[("a.jsonl", export.to_string())]);
        give_the_article(&[("a.json", format!("{export:#}"))]);
    }
}

#[test]
fn mongoexport_gives_plain_ids_and_dates() {
    for date in [json!("1999-03-12T09:00:00Z"), json!({"$numberLong": "921240000000"}), json!(921_240_000_000u64)] {
        let record = json!({"_id": {"$oid": "65f0"}, "title": "Ferry aground", "date": {"$date": date}, "site": "post.example", "body": TEXT});
        assert_eq!(give_the_article(&[("a.json", record.to_string())]), "65f0");
    }
}

#[test]
fn trafilaturas_table_needs_no_header() {
    let row = format!(
        "https://post.example/a\tnull\t9f3a\tpost.example\tFerry aground\tnull\t1999-03-12\t\"Lead.\n{TEXT}\"\tnull\tnull\tarticle\r\n"
    );
    assert_eq!(give_the_article(&[("a.csv", row)]), 1);
}

#[test]
fn a_page_that_has_a_record_beside_it_is_read_once() {
    let head = "<title>Ferry aground</title><meta property=article:published_time content=1999-03-12T09:00:00Z><link rel=canonical href=https://post.example/a>";
    let page = ("a.html", format!("<html><head>{head}</head><body><p>{TEXT}</p></body></html>"));
    let record = json!({"title": "Ferry aground", "maintext": TEXT, "date_publish": "1999-03-12", "source_domain": "post.example"});
    give_the_article(std::slice::from_ref(&page));
    give_the_article(&[page, ("a.html.json", record.to_string())]);
}

#[test]
fn hive_folders_give_their_fields() {
    let record = json!({"title": "Ferry aground", "text": TEXT}).to_string();
    give_the_article(&[
        ("date=1999-03-12%2009%3A00/source=post.example/part.jsonl", record.clone()),
        ("_SUCCESS", String::new()),
    ]);
    give_the_article(&[(
        "year=1999/month=3/day=12/source=__HIVE_DEFAULT_PARTITION__/site=post.example/part.jsonl",
        record,
    )]);
    give_the_article(&[("dt=1999-03-12/source=post.example/a.txt", format!("Ferry aground\n{TEXT}"))]);
}

#[test]
fn a_web_archive_gives_its_texts_and_pages() {
    let texts = warc_record("warcinfo", "software: none")
        + &warc_record("conversion", &format!("Ferry aground\nWARC/1.0\n{TEXT}\n"));
    assert_eq!(give_the_article(&[("a.warc.wet", texts.clone())]), "https://www.post.example/ferry");
    let response = |status: &str| {
        warc_record(
            "response",
            &format!(
                "HTTP/1.1 {status}\r\nContent-Type: text/html; charset=UTF-8\r\n\r\n<title>Ferry aground</title><p>{TEXT}"
            ),
        )
    };
    give_the_article(&[("a.warc", warc_record("request", "GET /") + &response("404 Not Found") + &response("200 OK"))]);
    assert!(in_folder(&[("a.wet", texts[..texts.len() - 20].into())]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn what_systems_and_editors_leave_in_a_folder_is_no_article() {
    let strays = ["Thumbs.db", "~$report.docx", "~WRL0003.tmp", "desktop.ini", "a.txt~", "#a.txt#", "@eaDir/a.txt"];
    let mut files = strays.map(|name| (name, "[Shell]\0\0".to_owned())).to_vec();
    files.extend(["a.txt", "~b.txt", "#c.txt"].map(|name| (name, TEXT.to_owned())));
    assert_eq!(in_folder(&files).unwrap().len(), 3);
}

#[test]
fn parquet_is_read_with_any_id_time_unit_and_codec() {
    let mut corpus = fixture("types.parquet");
    assert_eq!(articles(&corpus).unwrap()[0].id, "12345678-9abc-def0-1234-56789abcdef0");
    corpus.fields.id = Some("decimal".into());
    for unit in ["s", "ms", "us", "ns", "day"] {
        corpus.fields.date = Some(unit.into());
        let article = articles(&corpus).unwrap().remove(0);
        assert_eq!([article.id.to_string(), article.date.unwrap()], ["123456789012345678901234", "1999-03-12"]);
    }
    assert_eq!(
        articles(&fixture("brotli.parquet")).unwrap()[0].title.as_deref(),
        Some("Ferry runs aground off Port Ellery")
    );
}

#[test]
fn a_parquet_page_that_fails_its_checksum_is_refused() {
    let sound = fixture("checksums.parquet");
    assert!(articles(&sound).unwrap()[0].text.contains("four people"));
    let mut bytes = std::fs::read(&sound.paths[0]).unwrap();
    let at = bytes.windows(4).position(|word| word == b"four").unwrap();
    bytes[at..at + 4].copy_from_slice(b"nine");
    let damaged = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&damaged, bytes).unwrap();
    let error = articles(&Corpus { paths: vec![damaged.path().into()], ..Corpus::default() }).unwrap_err();
    assert!(error.to_string().contains("checksum"), "{error}");
}

#[test]
fn a_huge_parquet_cell_is_refused_by_its_page_header_unless_its_column_is_not_read() {
    let mut corpus = fixture("huge-cell.parquet");
    corpus.reading.limits.record_bytes = 100_000;
    assert!(articles(&corpus).unwrap_err().to_string().contains("--max-record-mb"));
    corpus.fields.text = Some("body".into());
    assert_eq!(articles(&corpus).unwrap().len(), 1000);
}

#[test]
fn an_archive_s_pages_may_be_in_chunks_or_compressed_and_beside_large_records() {
    let page = format!("<nav>Home</nav><p>{TEXT}");
    let mut compressed = Vec::new();
    brotli::BrotliCompress(&mut page.as_bytes(), &mut compressed, &Default::default()).unwrap();
    let chunk = |bytes: &[u8]| [format!("{:x}\r\n", bytes.len()).as_bytes(), bytes, b"\r\n"].concat();
    let chunked = |bytes: &[u8]| bytes.chunks(30).chain([&[][..]]).flat_map(chunk).collect::<Vec<_>>();
    let record = |headers: &str, body: &[u8]| {
        let response = [format!("HTTP/1.1 200 OK\r\n{headers}\r\n\r\n").as_bytes(), body].concat();
        let start = format!("WARC/1.0\r\nWARC-Type: response\r\nContent-Length: {}\r\n\r\n", response.len());
        [start.as_bytes(), &response, b"\r\n\r\n"].concat()
    };
    let records = [
        record("Transfer-Encoding: chunked", &chunked(page.as_bytes())),
        record("Content-Type: video/mp4", &vec![0; 600_000]),
        record("Transfer-Encoding: chunked\r\nContent-Encoding: br", &chunked(&compressed)),
        record("Content-Type: text/html", &vec![b'x'; 600_000]),
        record("Transfer-Encoding: chunked\r\nContent-Encoding: br", page.as_bytes()),
    ];
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.warc"), records.concat()).unwrap();
    let mut corpus = Corpus { paths: vec![folder.path().into()], ..Corpus::default() };
    corpus.reading.limits.record_bytes = 100_000;
    assert!(articles(&corpus).unwrap_err().to_string().contains("--max-record-mb"));
    corpus.skip_invalid = true;
    assert_eq!(Vec::from_iter(articles(&corpus).unwrap().into_iter().map(|article| article.text)), [TEXT; 3]);
}
