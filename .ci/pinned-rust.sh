# Sourced from the project's folder. Installs one fixed Rust under target/ and puts it first on PATH,
# so that the checks which use it give the same result whichever Rust a developer has.

rust_version=1.96.0
other_targets=(aarch64-apple-darwin x86_64-pc-windows-msvc)

pinned="$PWD/target/rust-$rust_version"
if [[ ! -e "$pinned/installed" ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "error: $0 needs micromamba, to install Rust $rust_version from conda-forge under target/." >&2
    echo "Install micromamba, put it on PATH, and run this again." >&2
    exit 1
  fi
  echo "Installing Rust $rust_version in $pinned" >&2
  packages=(rust "${other_targets[@]/#/rust-std-}")
  rm -rf "$pinned"
  micromamba create --yes --prefix "$pinned/toolchain" --override-channels --channel conda-forge \
    --log-level error "${packages[@]/%/=$rust_version}" >/dev/null
  touch "$pinned/installed"
fi

export PATH="$pinned/toolchain/bin:$PATH"
export CARGO_TARGET_DIR="$pinned/build"
# Every check gets both, since a change would rebuild what they share. The first unlocks rustdoc's JSON.
export RUSTC_BOOTSTRAP=playhouse
export RUSTFLAGS="-D warnings"
