#!/usr/bin/env bash
# Checks the Bevy plugin without a window. It keeps to one set of features, so that Bevy is built once and its renderer never.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/toolchains.sh
export CARGO_TARGET_DIR="$CARGO_TARGET_DIR/bevy"
cd crates/bevy-phys

cargo fmt --check -p bevy-phys -p bevy-phys-bench -p bevy-phys-demo
cargo check --locked --features ggrs
cargo clippy --locked --features ggrs --all-targets -- -D warnings
cargo test --locked --features ggrs "$@"
