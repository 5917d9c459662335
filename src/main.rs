//! The `twincheck` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    twincheck::cli::main()
}
