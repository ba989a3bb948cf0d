# For the repository of the pack itself: fails when a golden is stale. It uses the binary that
# `gabarito package --for github --out .` wrote to .gabarito/.
name: Prove the pack
on: [push, pull_request]
permissions:
  contents: read
jobs:
  goldens:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: .gabarito/gabarito bless --check --pack .
      - run: .gabarito/gabarito check --pack .
