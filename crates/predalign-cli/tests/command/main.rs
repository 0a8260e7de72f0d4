//! The command, run as users run it.

mod align;
mod check;
mod corpus;
mod evaluation;
mod files;
mod folders;
mod gates;
mod git;
mod outputs;
mod serve;
mod verdicts;
mod versions;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// A folder that holds the examples, in which commands are run.
struct Place(tempfile::TempDir);

impl Place {
    fn new() -> Self {
        let place = Self(tempfile::tempdir().unwrap());
        for name in ["a.txt", "b.txt", "c.txt", "corpus.jsonl"] {
            std::fs::copy(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR")), place.path(name)).unwrap();
        }
        place
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn write_records(&self, name: &str, records: impl IntoIterator<Item = Value>) {
        self.write(name, records.into_iter().map(|record| format!("{record}\n")).collect::<String>());
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_predalign"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).env_remove("COLUMNS");
        command
    }

    fn run(&self, line: &str) -> (Option<i32>, String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
    }

    /// What a command that succeeds prints.
    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let (status, stdout, stderr) = self.run(line);
        assert_eq!(status, Some(0), "{line}: {stderr}");
        stdout
    }

    #[track_caller]
    fn records(&self, line: &str) -> Vec<Value> {
        parse(&self.ok(line))
    }

    #[track_caller]
    fn fails(&self, line: &str, wanted_status: i32, wanted: &str) {
        let (status, _, stderr) = self.run(line);
        assert!(status == Some(wanted_status) && stderr.contains(wanted), "{line}: {status:?}, {stderr}");
    }
}

fn parse(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
