# Checks a game's levels on GitHub Actions. Copy it to .github/workflows/, and set two repository variables:
# PHYS_URL, the git URL of this project, and PHYS_COMMIT, the full hash of the commit that measured your records.
name: Levels

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    env:
      LEVELS: levels
    steps:
      - uses: actions/checkout@v4
        with:
          # A pull request is checked out as a merge, whose first parent is the base.
          fetch-depth: 2
          persist-credentials: false

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/verify
          key: verify-${{ runner.os }}-${{ runner.arch }}-${{ vars.PHYS_COMMIT }}

      - name: Install verify
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          PHYS_URL: ${{ vars.PHYS_URL }}
          PHYS_COMMIT: ${{ vars.PHYS_COMMIT }}
        run: |
          rustup update stable
          cargo +stable install --locked --git "$PHYS_URL" --rev "$PHYS_COMMIT" verify

      - name: Replay the records of the commit before
        run: |
          touch "$RUNNER_TEMP/before.jsonl"
          if git worktree add --detach "$RUNNER_TEMP/before" HEAD^; then
            cd "$RUNNER_TEMP/before"
            # What failed there does not fail this run.
            verify "./$LEVELS" --quick --format json > "$RUNNER_TEMP/before.jsonl" || true
          fi

      - name: Check the levels
        run: |
          verify "./$LEVELS" --locked --deny-warnings --github \
            --baseline "$RUNNER_TEMP/before.jsonl" --summary "$GITHUB_STEP_SUMMARY" \
            --junit "$RUNNER_TEMP/results/junit.xml" --report "$RUNNER_TEMP/results"

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: level-report
          path: ${{ runner.temp }}/results
