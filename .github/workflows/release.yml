# A tag such as v0.2.0 builds and tests on every system, and drafts a release for a person to publish.
# A run by hand does the same, and keeps the packages with the run.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  DIST_INSTALLER: https://github.com/axodotdev/cargo-dist/releases/download/v0.33.0/cargo-dist-installer.sh
  # With this the Windows program needs no Visual C++ runtime beside it.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux program needs the C library of the system that built it, so that one is old.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the tools
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          python -m pip install 'maturin>=1.9,<2'
          curl --proto '=https' --tlsv1.2 -LsSf "$DIST_INSTALLER" | sh
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - run: cargo test --locked
      - run: .ci/package
      - name: Run the wheel's program
        run: |
          python -m pip install --no-index --find-links target/packages epimotif
          epimotif detect assets/demo.jsonl --format jsonl >"$RUNNER_TEMP/detected.jsonl"
          grep -q cholera "$RUNNER_TEMP/detected.jsonl"
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ matrix.system }}
          path: target/packages

  release:
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          path: target/packages
          merge-multiple: true
      - name: Make the installers
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          curl --proto '=https' --tlsv1.2 -LsSf "$DIST_INSTALLER" | sh
          .ci/package installers "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v7
        with:
          name: installers
          path: target/packages/epimotif-installer.*
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release create "$GITHUB_REF_NAME" target/packages/epimotif-* --draft \
            --title "epimotif ${GITHUB_REF_NAME#v}" --notes "CHANGELOG.md has the steps to upgrade."
