use clap::{Args, Command};
use predalign_io::Output;
use predalign_io::Result;

/// Prints the script that completes predalign's commands and flags in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  predalign completions bash > ~/.local/share/bash-completion/completions/predalign")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut of: Command) -> Result<()> {
        let (mut script, mut output) = (Vec::new(), Output::create(None)?);
        clap_complete::generate(self.shell, &mut of, "predalign", &mut script);
        output.put(script)?;
        output.finish()
    }
}
