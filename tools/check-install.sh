#!/usr/bin/env bash
# Uses the last commit as someone without the checkout would: phys from git and from its package, and verify from
# `cargo install` and from the archive.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/toolchains.sh
url="file://$PWD" repo="$PWD" work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

# use_phys NAME DEPENDENCY: runs the README's example in a new project.
use_phys() {
  cargo new -q --vcs none "$1"
  echo "phys = { $2 }" >> "$1/Cargo.toml"
  sed -n '/^```rust$/,/^```$/{/^```/!p}' "$repo/README.md" > "$1/src/main.rs"
  (cd "$1" && cargo run -q) | grep "N·s" >/dev/null
  echo "ok: phys $1"
}

# use_verify HOW PROGRAM LEVELS
use_verify() {
  "$2" "$3" --quick >/dev/null
  "$2" "$3"/01-*.json --locked >/dev/null
  echo "ok: verify $1"
}

use_phys from-git "git = \"$url\""
cargo package -q --manifest-path "$repo/Cargo.toml" -p phys --allow-dirty --no-verify --target-dir packed
tar -xzf packed/package/phys-*.crate
use_phys from-package "path = \"$(echo "$work"/phys-*)\""

cargo install -q --locked --git "$url" --root installed verify
git -C "$repo" archive HEAD levels | tar -x
use_verify from-git installed/bin/verify levels
tar -xzf "$("$repo/tools/dist.sh")"
use_verify from-archive phys-birds-*/verify phys-birds-*/levels
