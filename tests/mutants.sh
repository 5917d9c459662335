#!/usr/bin/env bash
# Mutation testing, with cargo-mutants 27 on Linux. docs/detection.md has the results.
#
#   tests/mutants.sh shark|cards|game2048 [OPTION…]   one puzzle of `optimized`, against that crate's tests
#   tests/mutants.sh optimized|reference [OPTION…]    a whole side, against tests/agreement alone
#
# The options are those of cargo-mutants, such as `--shard 0/8`.
set -euo pipefail
script=$(realpath "$0")
part=${1:-}
shift || true

# Cargo calls this script again, as `capped SECONDS PROGRAM…`, to start each test program.
if [[ $part == capped ]]; then
    # The suite saves the case that fails. It does so in a copy, so that no mutant is caught by
    # the case of an earlier one.
    if [[ -d snapshots ]]; then
        copy=$(mktemp -d)
        trap 'rm -rf "$copy"' EXIT
        cp -r snapshots "$copy"
        ln -s "$PWD"/{fuzz,tests} "$copy"
        cd "$copy"
    fi
    # A mutant can turn a search into a runaway. The limit counts CPU seconds, so that a busy
    # machine does not reach it. The variable lets libtest take `--fail-fast`, which is unstable.
    RUSTC_BOOTSTRAP=1 prlimit --data=$((2 << 30)) --core=0 --cpu="$1" "${@:2}"
    exit
fi

build=()
configure() { build+=(-C "--config=$1"); }
incremental() {
    configure "profile.dev.package.twincheck-$1.incremental=true"
    configure "profile.dev.package.twincheck-$1.codegen-units=256"
}

case $part in
shark | cards | game2048)
    # Unoptimized and linked dynamically, a mutant builds in about a second.
    incremental optimized
    configure profile.dev.package.twincheck-optimized.opt-level=0
    configure "build.rustflags=['-Cprefer-dynamic']"
    build+=(-C --lib -C "--test=$part")
    mutants=(--package twincheck-optimized --file "optimized/src/$part/**")
    tests=(-Zunstable-options --fail-fast)
    # Two tests of 2048 are slow however few cases are asked for.
    case $part in
    game2048) seconds=8 tests+=(--skip a_move_stands_still --skip pruning_loses_nothing) ;;
    *) seconds=2 tests+=(--skip game2048::) ;;
    esac
    ;;
optimized | reference)
    for crate in optimized reference puzzles; do incremental $crate; done
    build+=(-C --workspace -C --test=agreement)
    mutants=(--package "twincheck-$part")
    # The tests that are skipped are about the suite itself.
    seconds=60 tests=(on_engines --skip faults --skip inputs::)
    ;;
*)
    sed -n '4,7s/^# \?//p' "$script" >&2
    exit 2
    ;;
esac

cd "$(dirname "$script")/.."
configure "target.'cfg(unix)'.runner=['$script', 'capped', '$seconds']"
export TWINCHECK_CASES=${TWINCHECK_CASES:-10000} RUST_BACKTRACE=0 INSTA_UPDATE=no
exec cargo mutants "${mutants[@]}" "${build[@]}" "$@" -- -- --test-threads=1 "${tests[@]}"
