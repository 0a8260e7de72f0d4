/// Threads come and go with each batch, and glibc would keep an arena's worth of freed memory for each.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    predalign_cli::run(std::env::args_os()).into()
}
