# Builds a wheel and a plain archive on each system, and tests both there. A tag also gets a draft release.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04, options: --zig --compatibility manylinux2014 }
          - { system: linux-arm64, runner: ubuntu-24.04-arm, options: --zig --compatibility manylinux2014 }
          - { system: macos-x86_64, runner: macos-15-intel, options: "" }
          - { system: macos-arm64, runner: macos-15, options: "" }
          - { system: windows-x86_64, runner: windows-2025, options: "" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      NAME: gabarito-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -c .ci/systems/requirements.txt maturin ziglang
      - run: maturin build --release --out dist ${{ matrix.options }}
      - name: Test the wheel
        run: |
          pip install --no-index dist/*.whl
          python -m unittest discover -v -s tests/systems
      - name: Make an archive of the same program
        run: |
          python -m zipfile -e dist/*.whl wheel
          mkdir "$NAME"
          cp wheel/gabarito-*.data/scripts/gabarito* LICENSE-* "$NAME"
          chmod +x "$NAME"/gabarito*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile -c "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - name: Test the archive
        run: |
          python -c "import shutil, sys; shutil.unpack_archive(sys.argv[1], 'unpacked')" "dist/$NAME".*
          "unpacked/$NAME/gabarito" grade cases/war/samples/halves-sample --format text
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/
  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
