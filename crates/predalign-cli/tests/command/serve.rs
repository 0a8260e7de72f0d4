//! `serve`, over plain sockets on 127.0.0.1, so that each test chooses every byte.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Place;

const PAIR: &str = r#"{"a": "The crash injured four passengers.", "b": "Nine passengers were hurt in the crash."}"#;
/// Only so that a broken server fails a test, where it would otherwise hang it.
const PATIENCE: Duration = Duration::from_secs(300);

struct Server {
    process: Child,
    port: u16,
}

struct Reply {
    status: u16,
    /// In lower case.
    head: String,
    body: String,
}

impl Server {
    fn start(place: &Place, flags: &str) -> Self {
        let mut command = place.command(&format!("serve --port 0 {flags}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.trim().split_once("http://127.0.0.1:").unwrap().1.parse().unwrap();
        Self { process, port }
    }

    fn connect(&self) -> BufReader<TcpStream> {
        let socket = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        BufReader::new(socket)
    }

    /// Sends the head of a request. It names this server as `Host`, unless `headers` start with another.
    fn open(&self, route: &str, headers: &str) -> BufReader<TcpStream> {
        let mut socket = self.connect();
        let host =
            if headers.starts_with("Host") { String::new() } else { format!("Host: 127.0.0.1:{}\r\n", self.port) };
        socket.get_mut().write_all(format!("{route} HTTP/1.1\r\n{host}{headers}\r\n").as_bytes()).unwrap();
        socket
    }

    fn send(&self, route: &str, headers: &str, body: impl AsRef<[u8]>) -> BufReader<TcpStream> {
        let mut socket = self.open(route, &format!("{headers}Content-Length: {}\r\n", body.as_ref().len()));
        socket.get_mut().write_all(body.as_ref()).unwrap();
        socket
    }

    fn post(&self, route: &str, body: impl AsRef<[u8]>) -> Reply {
        Reply::read(&mut self.send(&format!("POST /v1/{route}"), "", body))
    }

    /// An upload that has sent one byte of its thousand.
    fn stall(&self) -> BufReader<TcpStream> {
        let mut socket = self.open("POST /v1/read", "Content-Length: 1000\r\nExpect: 100-continue\r\n");
        assert!(Reply::head(&mut socket).starts_with("http/1.1 100"));
        socket.get_mut().write_all(b" ").unwrap();
        socket
    }

    /// A comparison that has begun, and that would outlast any test.
    fn start_long_work(&self) -> BufReader<TcpStream> {
        let text = |verb: &str| -> String {
            (0..20_000).map(|count| format!("The ferry {verb} {count} people to the island. ")).collect()
        };
        let pair = json!({"a": text("took"), "b": text("brought")}).to_string();
        let mut socket = self.send("POST /v1/align?format=progress&effort=careful", "", pair);
        assert_eq!(next_progress(&mut socket), 0.0);
        socket
    }

    /// The server learns that a client has left a moment after it has.
    fn has_room_again(&self) -> bool {
        (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            self.post("read", "Some text.").status == 200
        })
    }
}

fn next_progress(socket: &mut impl BufRead) -> f64 {
    let line = socket.lines().map(Result::unwrap).find(|line| line.starts_with('{')).unwrap();
    serde_json::from_str::<Value>(&line).unwrap()["progress"].as_f64().unwrap()
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Reply {
    fn head(socket: &mut impl BufRead) -> String {
        let lines = socket.lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        lines.map(|line| line.to_lowercase() + "\n").collect()
    }

    fn read(socket: &mut impl BufRead) -> Self {
        let (head, mut body) = (Self::head(socket), Vec::new());
        if let Some(length) = head.lines().find_map(|line| line.strip_prefix("content-length: ")) {
            socket.take(length.parse().unwrap()).read_to_end(&mut body).unwrap();
        } else {
            while let size @ 1.. = u64::from_str_radix(&socket.lines().next().unwrap().unwrap(), 16).unwrap() {
                socket.take(size).read_to_end(&mut body).unwrap();
                socket.skip_until(b'\n').unwrap();
            }
        }
        Self { status: head[9..12].parse().unwrap(), head, body: String::from_utf8(body).unwrap() }
    }

    #[track_caller]
    fn refuses(&self, status: u16, cause: &str) {
        let error = serde_json::from_str::<Value>(&self.body).unwrap()["error"].as_str().unwrap_or("").to_owned();
        assert!(self.status == status && error.contains(cause), "{}: {}", self.status, self.body);
    }
}

#[test]
fn sixteen_clients_at_once_each_get_the_command_s_bytes() {
    let place = Place::new();
    let server = Server::start(&place, "");
    let pair = |number: usize| json!({"id": number, "a": format!("Brill bought {number} farms."), "b": "Two farms were sold to Brill."});
    place.write_records("p.jsonl", (0..16).map(pair));
    let commands = ["diff", "check", "align", "fragments"];
    let wanted = commands.map(|command| place.ok(&format!("{command} --pairs p.jsonl")));
    let mut clients: Vec<_> = (0..16)
        .map(|number| server.send(&format!("POST /v1/{}", commands[number % 4]), "", pair(number).to_string()))
        .collect();
    for (number, client) in clients.iter_mut().enumerate() {
        assert_eq!(Reply::read(client).body, wanted[number % 4].split_inclusive('\n').nth(number).unwrap());
    }
}

#[test]
fn queries_reports_and_several_texts_give_the_command_s_bytes() {
    let place = Place::new();
    let server = Server::start(&place, "");
    let texts = ["Four were hurt.", "Nine were hurt.", "The ferry sank."];
    place.write("p.jsonl", PAIR);
    place.write_records("texts.jsonl", texts.map(|text| json!({"text": text})));
    let several = json!({"texts": texts}).to_string();
    for (route, body, line) in [
        (
            "diff?effort=fast&method=nearest&min_score=0.5",
            PAIR,
            "diff --pairs p.jsonl --effort fast --method nearest --min-score 0.5",
        ),
        ("fragments?method=parole&min_score=0.2", PAIR, "fragments --pairs p.jsonl --method parole --min-score 0.2"),
        ("check?format=html", PAIR, "check --pairs p.jsonl --format html"),
        ("align?format=html", PAIR, "align --pairs p.jsonl --format html"),
        ("fragments?format=html", PAIR, "align --pairs p.jsonl --format html"),
        ("diff", &several, "diff texts.jsonl --format jsonl"),
        ("check", &several, "check texts.jsonl --format jsonl"),
        ("align?format=html", &several, "align texts.jsonl --format html"),
    ] {
        assert_eq!(server.post(route, body).body, place.ok(line), "{route}");
    }
}

#[test]
fn progress_ends_with_the_record_and_the_report() {
    let server = Server::start(&Place::new(), "");
    let mut lines = crate::parse(&server.post("diff?as=reports&format=progress", PAIR).body);
    let (json, html) =
        (server.post("diff?as=reports", PAIR).body, server.post("diff?as=reports&format=html", PAIR).body);
    assert_eq!(lines.pop(), Some(json!({"json": json, "html": html, "docx": null, "warnings": []})));
    assert!(lines.iter().map(|line| line["progress"].as_f64().unwrap()).is_sorted());
}

#[test]
fn a_file_is_read_by_its_name() {
    let server = Server::start(&Place::new(), "");
    let document = &crate::parse(&server.post("read?name=my+notes.md", "Kim **left**.").body)[0];
    assert_eq!((&document["id"], document["text"].as_str().unwrap().trim()), (&json!("my notes.md"), "Kim left."));
    server.post("read?name=photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").refuses(400, "photo.png: ");
}

#[test]
fn a_wrong_request_gets_the_cause_as_json_and_nothing_is_logged() {
    let mut server = Server::start(&Place::new(), "--max-depth 3");
    server.post("diff", r#"{"a": "Kim left.", "#).refuses(400, "not valid JSON");
    server.post("diff", b"{\"a\": \"\xff\"}").refuses(400, "UTF-8");
    server.post("diff", r#"{"a": "Kim left."}"#).refuses(400, "has no field \"b\"");
    server.post("diff", r#"{"a": [[[[]]]]}"#).refuses(400, "--max-depth");
    server.post("diff", r#"{"texts": ["Kim left."]}"#).refuses(400, "two texts or more");
    server.post("fragments", r#"{"texts": ["", "", ""]}"#).refuses(400, "two texts, not 3");
    server.post("diff?effort=huge", PAIR).refuses(400, "effort: \"huge\" is not one of");
    server.post("diff?min_score=2", PAIR).refuses(400, "none is above 1");
    server.post("diff?colour=red", PAIR).refuses(400, "colour");
    server.post("merge", "").refuses(404, "/v1/diff");
    Reply::read(&mut server.open("GET /v1/diff", "")).refuses(405, "takes POST");
    assert_eq!(server.post("diff", PAIR).status, 200);
    server.process.kill().unwrap();
    let (out, errors) = (server.process.stdout.take().unwrap(), server.process.stderr.take().unwrap());
    assert_eq!(std::io::read_to_string(out.chain(errors)).unwrap(), "");
}

#[test]
fn a_body_past_the_limit_gets_413_however_it_is_sent() {
    let server = Server::start(&Place::new(), "--max-record-mb 0.001 --max-document-mb 0.00002");
    Reply::read(&mut server.open("POST /v1/diff", "Content-Length: 1001\r\n")).refuses(413, "--max-record-mb");
    // This is more than the system buffers, so the client is still sending when the server refuses.
    server.post("read", vec![b' '; 20_000_000]).refuses(413, "--max-record-mb");
    let mut chunked = server.open("POST /v1/diff", "Transfer-Encoding: chunked\r\n");
    chunked.get_mut().write_all(format!("200\r\n{}\r\n", " ".repeat(0x200)).repeat(2).as_bytes()).unwrap();
    Reply::read(&mut chunked).refuses(413, "--max-record-mb");
    server.post("diff", PAIR).refuses(413, "--max-document-mb");
    assert_eq!(server.post("diff", format!("{:1000}", r#"{"a": "", "b": ""}"#)).status, 200);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&Place::new(), "");
    let port = server.port;
    let with = |route: &str, header: String| Reply::read(&mut server.open(route, &format!("{header}\r\n")));
    for route in ["GET /", "POST /v1/read"] {
        for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org", "127.0.0.10"] {
            with(route, format!("Host: {host}:{port}")).refuses(403, "Host");
        }
        for origin in ["null".into(), format!("http://example.org:{port}"), format!("http://127.0.0.1:{}", port - 1)] {
            with(route, format!("Origin: {origin}")).refuses(403, "Origin");
        }
        assert_eq!(with(route, format!("Origin: http://127.0.0.1:{port}")).status, 200);
        // As through a tunnel from another port.
        assert_eq!(with(route, "Host: localhost:9000\r\nOrigin: http://localhost:9000".into()).status, 200);
    }
}

#[test]
fn a_full_queue_answers_503_until_a_client_leaves() {
    let server = Server::start(&Place::new(), "--queue 1 --threads 1");
    let long = server.start_long_work();
    let refused = server.post("diff", PAIR);
    refused.refuses(503, "the queue is full");
    assert!(refused.head.contains("retry-after: 1\n"));
    drop(long);
    assert!(server.has_room_again());
}

#[test]
fn a_short_request_does_not_wait_for_a_long_one_which_stops_when_its_client_leaves() {
    let server = Server::start(&Place::new(), "--threads 1");
    let mut long = server.start_long_work();
    assert_eq!(server.post("align", PAIR).status, 200);
    assert!(next_progress(&mut long) < 0.5);
    drop(long);
    // The same work again needs the lane that the first had.
    drop(server.start_long_work());
}

#[test]
fn uploads_that_stall_take_no_place_in_the_queue() {
    let server = Server::start(&Place::new(), "--queue 1 --timeout 600");
    let _stalled: Vec<_> = (0..40).map(|_| server.stall()).collect();
    assert_eq!(server.post("read", "Some text.").status, 200);
}

#[test]
fn a_client_that_falls_silent_is_cut_off_at_any_point() {
    let server = Server::start(&Place::new(), "--timeout 1");
    let (silent, mut in_the_head, mut in_the_body) = (server.connect(), server.connect(), server.stall());
    in_the_head.get_mut().write_all(b"POST /v1/read HTTP/1.1\r\nHost: 127.").unwrap();
    let mut answered = server.open("GET /", "");
    assert_eq!(Reply::read(&mut answered).status, 200);
    Reply::read(&mut in_the_body).refuses(408, "--timeout");
    for socket in [silent, in_the_head, in_the_body, answered] {
        assert_eq!(std::io::read_to_string(socket).unwrap(), "");
    }
}

#[test]
fn a_body_that_only_trickles_is_cut_off() {
    let server = Server::start(&Place::new(), "--timeout 1");
    let mut slow = server.stall();
    let is_cut_off = (0..900).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        slow.get_mut().write_all(b" ").is_err()
    });
    assert!(is_cut_off);
}

#[test]
fn a_client_that_takes_no_answers_gives_up_its_connection() {
    let server = Server::start(&Place::new(), "--queue 1 --spare-connections 1 --timeout 1");
    // The answers to these are more than the system buffers.
    let requests = "GET /texts.js HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(1500);
    let mut deaf = [server.connect(), server.connect()];
    deaf.iter_mut().for_each(|socket| socket.get_mut().write_all(requests.as_bytes()).unwrap());
    assert_eq!(server.post("read", "Some text.").status, 200);
}

#[test]
fn a_connection_past_the_cap_waits_until_another_closes() {
    let server = Server::start(&Place::new(), "--queue 1 --spare-connections 1 --timeout 600");
    let (first, _second) = (server.stall(), server.stall());
    let mut third = server.open("GET /", "");
    third.get_ref().set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    assert!(third.fill_buf().is_err());
    third.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
    drop(first);
    assert_eq!(Reply::read(&mut third).status, 200);
}

#[test]
fn a_port_that_is_in_use_gets_advice() {
    let place = Place::new();
    let server = Server::start(&place, "");
    place.fails(&format!("serve --port {}", server.port), 1, "is in use; choose another with --port");
}

#[test]
fn a_check_comes_as_the_test_case_that_the_command_writes() {
    let place = Place::new();
    let server = Server::start(&place, "");
    place.write("p.jsonl", PAIR);
    let reply = server.post("check?format=junit&effort=fast", PAIR);
    assert_eq!(reply.body, place.ok("check --pairs p.jsonl --effort fast --format junit"));
    assert!(reply.body.contains("failures=\"1\"") && reply.head.contains("application/xml"));
    assert!(server.post("check?format=junit&effort=fast&min_support=0", PAIR).body.contains("failures=\"0\""));
    let wrong = ["diff?format=junit", "check?fail_on=partial", "check?format=junit&min_support=2"];
    assert_eq!(wrong.map(|route| server.post(route, PAIR).status), [400; 3]);
}
