# Tests every change on the three systems. A tag such as v0.2.0 also drafts a release.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  # The workspace's `rust-version`: a later clippy may have new warnings.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The checks install Debian's packages.
    container: rust:1.95.0-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          # The latest release is checked out to compare with.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: apt-get update && apt-get install --yes --no-install-recommends python3-pip
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile minimal ${{ env.RUSTUP_TOOLCHAIN }}
      # The other crates' tests need Linux's tools, or compare screenshots that were drawn there.
      - run: >-
          cargo test --locked --no-fail-fast --package sparkloom --package sparkloom-core
          --package sparkloom-export --package sparkloom-formats --package sparkloom-render

  build:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        # The oldest Ubuntu on offer, as the program needs a C library no older than its builder's.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile minimal ${{ env.RUSTUP_TOOLCHAIN }}
      - run: cargo xtask dist
      - run: cargo xtask godot
      - if: runner.os == 'Linux'
        uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        run: cargo xtask web
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
            target/godot
            target/web/*.tgz

  release:
    needs: [linux, others, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - name: Join the three systems' Godot libraries in one add-on
        run: |
          for system in Windows macOS; do
            cp "$system"/godot/addons/sparkloom/bin/* Linux/godot/addons/sparkloom/bin/
            cp "$system"/godot/addons/sparkloom/THIRD-PARTY.txt "Linux/godot/addons/sparkloom/THIRD-PARTY-$system.txt"
          done
          cd Linux/godot && zip --quiet --recurse-paths "../../sparkloom-godot-${GITHUB_REF_NAME#v}.zip" addons
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag ./*/dist/* Linux/web/*.tgz sparkloom-godot-*.zip
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
