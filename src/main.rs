//! The `twincheck` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    twincheck_judge::serve_if_keeper();
    twincheck::cli::main()
}
