# Functions for the scripts beside this file, which run from the root of the checkout.

tools=$PWD/target/tools

# Installs these packages of Debian's.
from_debian() {
    (($#)) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

# Installs packages of conda-forge's in the folder $tools/$1, unless that has been done.
from_conda() {
    local folder=$tools/$1
    shift
    [[ $(cat "$folder/installed" 2>/dev/null) == "$*" ]] && return
    command -v micromamba >/dev/null || { echo "$0 needs micromamba on PATH" >&2; return 1; }
    for _attempt in 1 2 3; do
        rm -rf "$folder"
        if timeout 600 micromamba create --yes --quiet --root-prefix "$tools/mamba" \
            --prefix "$folder" --override-channels --channel conda-forge "$@"; then
            echo "$*" >"$folder/installed"
            return
        fi
    done
    return 1
}

# Sets the array `for_target` to Cargo's options for the target $1. Where rustup cannot get Rust's
# library for it, that is built from source.
prepare_target() {
    for_target=(--locked --target "$1")
    if [[ -d $(rustc --print target-libdir --target "$1") ]] || timeout 300 rustup target add "$1"; then
        return
    fi
    from_conda rust-src --no-deps "rust-src=$(rustc --version | cut -d ' ' -f 2)"
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$tools/rust-src/lib/rustlib/src/rust/library
    for_target+=(-Zbuild-std --target-dir target/from-source)
}
