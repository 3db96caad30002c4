name: Installers
on:
  workflow_dispatch:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run dist
      - if: runner.os == 'Linux'
        run: npm run dist -- --linux AppImage
      - uses: actions/upload-artifact@v4
        with:
          name: touchline-${{ matrix.os }}
          path: dist/touchline-*
