# Builds the command and the Python wheel for each platform, and tries both there. A tag such as v0.2.0 also puts them in
# a draft release. docs/releasing.md has the steps.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

# A few percent faster. It is not in Cargo.toml, since it would slow the linking of every test.
env:
  CARGO_PROFILE_RELEASE_LTO: thin

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build the command
        if: runner.os != 'Linux'
        run: cargo build --release --locked --package predalign-cli
      # A Linux binary needs the glibc that it was built on or a later one, so it is built in the wheel's old image.
      - name: Build the command on glibc 2.28
        if: runner.os == 'Linux'
        run: |
          docker run --rm --user "$(id -u):$(id -g)" --env CARGO_HOME=/tmp/cargo --env CARGO_PROFILE_RELEASE_LTO \
            --volume "$(rustc --print sysroot):/rust:ro" --volume "$PWD:/project" --workdir /project \
            "quay.io/pypa/manylinux_2_28_$(uname -m)" \
            bash -c 'PATH="/rust/bin:$PATH" cargo build --release --locked --package predalign-cli'
      - name: Try the command and pack it
        run: python scripts/pack.py target/release --target ${{ matrix.target }} --out archives
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out wheels --target-dir target/wheel
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links wheels predalign
          python -c 'import predalign; assert predalign.diff("Four were hurt.", "Nine were hurt.").links'
          predalign --version
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: |
            archives/*
            wheels/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          mkdir files && mv archives/* wheels/* files && cd files
          sha256sum predalign-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes -- *
