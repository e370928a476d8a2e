# shellcheck shell=bash
# Finds or installs the tools. What it installs goes into .tools/, apart from Chromium.

tools=$PWD/.tools
export PATH=$tools/bin:$tools/toolchain/bin:$PATH

fail() {
  echo "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

from_conda() {
  local verb=create
  [[ -d $tools/toolchain ]] && verb=install
  has micromamba && micromamba "$verb" --yes --quiet --prefix "$tools/toolchain" --channel conda-forge "$@" && hash -r
}

from_debian() {
  has apt-get && [[ $EUID -eq 0 ]] && apt-get update -qq && apt-get install --yes -qq "$@"
}

has_wasm_target() {
  has rustc && [[ -d $(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown ]]
}

setup_build() {
  has_wasm_target ||
    from_conda rust=1.96 rust-std-wasm32-unknown-unknown=1.96 ||
    { has rustup && rustup target add wasm32-unknown-unknown; } ||
    fail "Install Rust 1.95 or later from https://rustup.rs, then run this again."
  has trunk || from_conda trunk=0.21 || cargo install trunk --version 0.21.14 --locked --root "$tools"
  has npm || from_conda nodejs=22 || fail "Install Node.js 20.19 or later, then run this again."

  # The tool must be the very version of the crate.
  local version
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] ||
    cargo install wasm-bindgen-cli --version "$version" --locked --bin wasm-bindgen --debug --root "$tools"

  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
  # Trunk runs offline, and so does the cargo that it calls.
  cargo fetch --locked --quiet
}

setup_browser() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -n 1 || true)}
  if [[ -z $CHROMIUM ]]; then
    from_debian chromium || fail "Install Chromium or Chrome, or set CHROMIUM to its path."
    CHROMIUM=$(command -v chromium)
  fi
  export CHROMIUM
}

from_pypi() {
  [[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python" || fail "Install Python 3.11 or later."
  "$tools/python/bin/pip" install --quiet "$@"
}

setup_test() {
  setup_browser
  FIREFOX=${FIREFOX:-$tools/toolchain/bin/FirefoxApp/firefox}
  [[ -x $FIREFOX ]] || from_conda firefox || fail "Install Firefox, and set FIREFOX to its path."
  export FIREFOX
  from_pypi ruff mypy
  has shellcheck || from_conda shellcheck || from_debian shellcheck || fail "Install ShellCheck."
}

# Builds the peer with the same wasm features as the app.
setup_bench() {
  setup_browser
  from_pypi --requirement benches/requirements.txt
  mkdir -p "$tools/peers"
  cp -R -u "$1/peers/anofox" "$tools/peers/"
  chmod -R u+w "$tools/peers"
  RUSTFLAGS="-C target-feature=+simd128" cargo build --release --quiet \
    --manifest-path "$tools/peers/anofox/Cargo.toml" --target wasm32-unknown-unknown
}
