//! The views of two versions. `tests/revisions` has pairs of files, each with the view that it must give.

use crate::Place;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/revisions");

fn view(old: &str, new: &str, flags: &str) -> String {
    let place = Place::new();
    place.write("old.md", old);
    place.write("new.md", new);
    place.ok(&format!("diff old.md new.md --effort fast {flags}"))
}

/// With `RENEW=1`, it writes the views instead, so that a change to one shows in review.
#[test]
fn each_stored_revision_gives_its_stored_view() {
    for name in ["lease", "prices"] {
        let path = |ending: &str| format!("{FOLDER}/{name}{ending}");
        let [old, new] = ["-old.md", "-new.md"].map(|ending| std::fs::read_to_string(path(ending)).unwrap());
        for (ending, flags) in [(".txt", "--all"), (".md", "--format markdown")] {
            if std::env::var_os("RENEW").is_some() {
                std::fs::write(path(ending), view(&old, &new, flags)).unwrap();
            }
            assert_eq!(view(&old, &new, flags), std::fs::read_to_string(path(ending)).unwrap().replace("\r\n", "\n"));
        }
    }
}

#[test]
fn only_identical_texts_are_called_identical() {
    let old = "The rent is due on the first day.\n";
    assert!(view(old, old, "").contains("The texts are identical."));
    assert!(view(old, "The rent is due on the first day\n", "").contains("Only the form differs"));
    assert!(!view(old, "The rent is due on first day.\n", "").contains("identical"));
}

#[test]
fn no_change_of_substance_is_cut_from_the_list() {
    let table =
        |rise: usize| String::from_iter((0..60).map(|row| format!("- Locker {row} costs ${}.\n", 100 + row + rise)));
    assert_eq!(view(&table(0), &table(1000), "").matches("A different number").count(), 60);
}

#[test]
fn the_job_can_be_named_and_the_view_says_which_it_was() {
    let place = Place::new();
    assert!(place.ok("diff a.txt b.txt --effort fast").contains("Compared as independent reports."));
    assert!(place.ok("diff a.txt b.txt --effort fast --as versions").starts_with("Versions: "));
    place.fails("diff a.txt b.txt c.txt --as versions", 2, "only two texts");
    place.fails("align a.txt b.txt --as versions", 2, "--as is for diff");
}

#[test]
fn text_prints_what_is_read_and_spells_out_controls() {
    let place = Place::new();
    place.write("list.md", "# Fees\n\n3. Pay **now**\x1b[2J\n");
    assert_eq!(place.ok("text list.md"), "Fees\n\n3. Pay now\\u{1b}[2J\n");
}
