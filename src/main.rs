//! The `twincheck` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    twincheck::judge::serve_if_keeper();
    twincheck::cli::main()
}
