name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Check that the tag is darn's version
        run: test "darn ${GITHUB_REF_NAME#v}" = "$(deno task -q darn --version)"
      - run: deno task compile --release --target ${{ matrix.target }}
      - name: Check that the notices are those of this build
        run: diff -u THIRD_PARTY_NOTICES.txt dist/THIRD_PARTY_NOTICES.txt
      - name: Test the write wall inside the binary
        if: matrix.target != 'x86_64-apple-darwin'
        run: dist/darn-${{ matrix.target }} doctor
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/darn-${{ matrix.target }}*
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: sha256sum darn-* >SHA256SUMS
        working-directory: release
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes release/* install.sh THIRD_PARTY_NOTICES.txt
        env:
          GH_TOKEN: ${{ github.token }}
