#!/usr/bin/env bash
# run.sh TARGET SECONDS: fuzzes a reader, starting from the project's own files.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/toolchains.sh
corpus="$CACHE/corpus/$1"
mkdir -p "$corpus"
case $1 in
  saved_world) cp crates/phys/tests/fixtures/*.bin "$corpus" ;;
  level_json) find levels -name '*.json' ! -name '*.measured.json' -exec cp {} "$corpus" \; ;;
  science_birds) cp crates/birds-rules/tests/fixtures/*.xml "$corpus" ;;
esac
# There is no unsafe code of ours for a sanitizer to watch.
cargo +nightly fuzz run --fuzz-dir tools/fuzz --sanitizer none "$1" "$corpus" -- \
  -max_total_time="$2" -timeout=20 -malloc_limit_mb=512 -artifact_prefix="$corpus-"
