//! The results of `check` as JUnit's XML, which CI services show as tests.

use predalign::{Comparison, Gate};
use quick_xml::escape::escape;

use crate::failures::failures;
use crate::id_text;
use crate::terminal::printable;

/// A test case for each pair. They are held until the end, since their counts come first.
pub struct Junit {
    gate: Gate,
    cases: String,
    tests: usize,
    failures: usize,
}

/// XML has no way to write these two, and [`printable`] has dealt with the control characters.
fn escaped(text: &str) -> String {
    escape(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl Junit {
    pub fn new(gate: Gate) -> Self {
        Self { gate, cases: String::new(), tests: 0, failures: 0 }
    }

    pub fn add(&mut self, check: &Comparison) {
        let name = escaped(&printable(&id_text(&check.id)));
        self.cases += &format!("    <testcase classname=\"predalign.check\" name=\"{name}\"");
        self.tests += 1;
        let Some(reasons) = failures(check, &self.gate).map(|reasons| escaped(&reasons)) else {
            return self.cases.push_str("/>\n");
        };
        let first = reasons.lines().next().unwrap_or_default();
        self.cases += &format!(">\n      <failure message=\"{first}\">{reasons}</failure>\n    </testcase>\n");
        self.failures += 1;
    }

    pub fn finish(self) -> String {
        let counts = format!("tests=\"{}\" failures=\"{}\" errors=\"0\"", self.tests, self.failures);
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  \
             <testsuite name=\"predalign check\" {counts}>\n{}  </testsuite>\n</testsuites>\n",
            self.cases
        )
    }
}
