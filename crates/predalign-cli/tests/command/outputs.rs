//! What `--output` does to the file that it names.

use crate::Place;

fn place() -> Place {
    let place = Place::new();
    place.write("x.txt", "It sank.");
    place
}

#[test]
fn an_extension_that_names_no_format_is_refused_unless_one_is_given() {
    let place = place();
    place.fails("parse x.txt -o out.rtf", 2, ".rtf names no format");
    assert!(!place.path("out.rtf").exists());
    place.ok("parse x.txt -o out.rtf --format conllu");
    place.ok("parse x.txt -o out");
    assert_eq!(place.read("out"), place.read("out.rtf"));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let place = place();
    place.write("out", "kept");
    let mut permissions = place.path("out").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(place.path("out"), permissions).unwrap();
    place.fails("parse x.txt -o out", 1, "out: is read-only");
    assert_eq!(place.read("out"), "kept");
}

#[cfg(unix)]
mod unix {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::Arc;

    use super::{Place, place};

    #[test]
    fn a_replaced_file_keeps_its_owner_and_permissions() {
        let place = place();
        place.write("out", "old");
        std::fs::set_permissions(place.path("out"), Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away.
        _ = chown(place.path("out"), Some(4321), Some(4321));
        let traits = || place.path("out").metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = traits();
        place.ok("parse x.txt -o out");
        assert_eq!(traits(), before);
        assert!(place.read("out").contains("sank"));
    }

    #[test]
    fn a_link_stays_a_link_even_if_it_leads_nowhere_yet() {
        let place = place();
        place.write("runs/earlier", "");
        symlink("runs/latest", place.path("out")).unwrap();
        symlink("today", place.path("runs/latest")).unwrap();
        place.ok("parse x.txt -o out");
        assert!(place.path("out").is_symlink() && place.read("runs/today").contains("sank"));
        symlink("loop", place.path("loop")).unwrap();
        place.fails("parse x.txt -o loop", 1, "loop: Too many levels");
    }

    fn files(place: &Place) -> usize {
        place.path("out").read_dir().unwrap().count()
    }

    /// A run that waits for its input, with its partial file and its scratch folder made.
    fn waiting_run(place: &Place, prelude: &str) -> Child {
        // A child inherits a signal that is ignored, as some are in a background job, but not one that is handled.
        for signal in [libc::SIGHUP, libc::SIGINT] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
        std::fs::create_dir(place.path("out")).unwrap();
        let script = format!("{prelude} exec \"$0\" pair - -o out/pairs.jsonl --quiet");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_predalign")]).current_dir(place.path(""));
        let mut child = shell.env("TMPDIR", place.path("out")).stdin(Stdio::piped()).spawn().unwrap();
        while files(place) < 2 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        child
    }

    /// The signal that ends a run which is sent these in turn.
    fn ended_by(mut child: Child, signals: &[i32]) -> Option<i32> {
        let _input = child.stdin.take();
        for signal in signals {
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        }
        child.wait().unwrap().signal()
    }

    #[test]
    fn a_signal_leaves_no_temporary_file() {
        for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
            let place = place();
            assert_eq!((ended_by(waiting_run(&place, ""), &[signal]), files(&place)), (Some(signal), 0));
        }
    }

    #[test]
    fn a_signal_that_the_parent_ignores_does_not_end_the_run() {
        let place = place();
        let run = waiting_run(&place, "trap '' HUP INT;");
        assert_eq!(ended_by(run, &[libc::SIGHUP, libc::SIGINT, libc::SIGTERM]), Some(libc::SIGTERM));
    }
}
