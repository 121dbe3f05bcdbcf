#!/usr/bin/env bash
# Runs the cross-check on every target, from an x86-64 Linux machine, and prints the matrix.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/toolchains.sh
ARM=aarch64-unknown-linux-gnu WASM=wasm32-unknown-unknown
need qemu-aarch64 qemu-user
need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
need node nodejs
grep -qw avx2 /proc/cpuinfo && WIDEST=AVX2 || WIDEST="SSE2 (no AVX2 here)"

build() { cargo build -q --locked -p cross-check "$@"; }
failed=0
# row TARGET SIMD BUILD HOW COMMAND...
row() {
  local verdict=same
  "${@:5}" || { verdict="DIFFERS (exit code $?)"; failed=1; }
  printf '%-9s %-8s %-12s %-9s %s\n' "${@:1:4}" "$verdict"
}

build --release
build --profile unoptimised
native="$CARGO_TARGET_DIR/release/cross-check" slow="$CARGO_TARGET_DIR/unoptimised/cross-check"
printf '%-9s %-8s %-12s %-9s %s\n' target SIMD build run hashes
row x86-64 "$WIDEST" release native "$native"
row x86-64 none release native "$native" 1
row x86-64 SSE2 release native "$native" 4
row x86-64 SSE2 release qemu qemu-x86_64 -cpu qemu64 "$native"
row x86-64 "$WIDEST" unoptimised native "$slow"
row x86-64 SSE2 unoptimised native "$slow" 4

rust_for 1.94.0 $ARM $WASM
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
build --release --target $ARM
row aarch64 NEON release qemu qemu-aarch64 -L /usr/aarch64-linux-gnu "$CARGO_TARGET_DIR/$ARM/release/cross-check"
for simd in none simd128; do
  [ $simd = none ] && flags= || flags=-Ctarget-feature=+simd128
  RUSTFLAGS=$flags build --release --target $WASM --target-dir "$CARGO_TARGET_DIR/$simd"
  row wasm32 $simd release node node tools/cross-check/wasm.mjs "$CARGO_TARGET_DIR/$simd/$WASM/release/cross-check.wasm"
done
exit $failed
