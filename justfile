# List the recipes
default:
    @just --list

# Formatting and lints
check:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- -D warnings

# Every test
test:
    cargo test --workspace

# Check the shipped levels against their records
verify *flags:
    cargo run -p verify -- levels/ --locked {{flags}}

# After a change made on purpose: measure the levels again, then review their outcomes (needs cargo-insta)
bless:
    cargo run -p verify -- levels/ --write
    cargo run -q -p cross-check -- --print > tools/cross-check/golden.new && mv tools/cross-check/golden.new tools/cross-check/golden.txt
    cargo insta test --review -p verify --test outcomes

# Time phys alone
bench *filter:
    cargo bench --workspace --bench '*' -- {{filter}}

# Time phys against other engines (needs a C compiler)
bench-peers *args:
    cd tools/peer-bench && cargo run --release -- speed {{args}}

# Time phys on worlds of rising size, and on two threads
bench-scaling *args:
    cd tools/peer-bench && cargo run --release -- scaling {{args}}

# Check that x86-64, aarch64 and WebAssembly give the same bits
cross-check:
    tools/cross-check/run.sh

# Fuzz a file reader: saved_world, level_json or science_birds (needs nightly Rust and cargo-fuzz)
fuzz target seconds="600":
    tools/fuzz/run.sh {{target}} {{seconds}}
