# For the teacher's private repository, which holds submissions/ and what
# `gabarito package --for github --out .` wrote to .gabarito/.
name: Grade the class
on: workflow_dispatch
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # Exit 3 means that some student was not graded; the merge reports it.
      - run: .gabarito/gabarito class submissions --pack .gabarito/pack --shard ${{ matrix.shard }}/4 --out shard || [ $? -eq 3 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard/report.json
  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: .gabarito/gabarito report shards/*/report.json --out results
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: results
