fn main() -> std::process::ExitCode {
    predalign_cli::run(std::env::args_os()).into()
}
