name: Systems

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - run: cargo build --release --locked
      - uses: actions/upload-artifact@v4
        with:
          name: twincheck-${{ runner.os }}-${{ runner.arch }}
          path: target/release/twincheck${{ runner.os == 'Windows' && '.exe' || '' }}
          if-no-files-found: error
      - run: cargo test
