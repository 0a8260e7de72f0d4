//! A run that a signal ends leaves no temporary file behind.

use libc::{SIG_IGN, SIGHUP, SIGINT, SIGTERM, c_int};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Whether the parent told this process to ignore a signal, as `nohup` does, and a script does for a background job.
#[expect(unsafe_code, reason = "neither std nor signal-hook can ask what a signal does")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a call with no new action only fills in the present one.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == SIG_IGN
    }
}

/// On Ctrl-C, `kill` or a closed terminal, removes the temporary files, and then ends the process as the signal would have.
pub fn clean_up_when_ended() {
    let endings = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    if let Ok(mut signals) = Signals::new(endings) {
        std::thread::spawn(move || {
            for signal in signals.forever() {
                predalign_io::temporary::remove_all_and(|| _ = emulate_default_handler(signal));
            }
        });
    }
}
