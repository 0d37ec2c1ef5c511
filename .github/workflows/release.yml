# Builds the archive, the wheel and the npm package for each system, and keeps them as artifacts. It publishes nothing.
name: release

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
        # A Linux program needs a C library as new as the one that it was built with, so these are the oldest images.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable

      - name: Build
        run: cargo xtask dist --out dist

      - name: Run the pytest example from the wheel
        working-directory: examples/pytest
        run: python -m pip install numpy ../../dist/*.whl && python -m pytest

      - name: Run the vitest example from the npm package
        working-directory: examples/vitest
        run: npm install --no-save ../../dist/*.tgz && npm test

      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: dist

  # A team shares one package.json, so it needs one package that runs on every system.
  npm:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*

      - name: Merge the npm packages
        run: |
          for package in dist-*/*.tgz; do tar -xzf "$package"; done
          npm pack ./package

      - uses: actions/upload-artifact@v7
        with:
          name: npm-all-systems
          path: "*.tgz"
