name: Desktop app

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24

      - name: Build
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # A secret that is not set arrives empty, which electron-builder would read as a path.
          [ -n "$CSC_LINK" ] || unset CSC_LINK CSC_KEY_PASSWORD
          npm run dist

      - uses: actions/upload-artifact@v5
        with:
          name: browser-hand-${{ matrix.os }}
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error

      - name: Install on Linux
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes ./dist/*.deb
      - name: Install on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          cp -R "$RUNNER_TEMP/image/Browser Hand.app" /Applications
          sudo ln -sf '/Applications/Browser Hand.app/Contents/Resources/bin/hand' /usr/local/bin/hand
      - name: Install on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*.exe).FullName -ArgumentList /S -Wait
          [Environment]::GetEnvironmentVariable('Path', 'User') -split ';' -like '*browser*hand*' >> $env:GITHUB_PATH

      - name: Run a script
        run: |
          hand start --headless
          hand run packaging/smoke.js
          hand stop
      - name: Run it from Windows PowerShell, saved as UTF-16, and pass an address whole
        if: runner.os == 'Windows'
        shell: powershell
        run: |
          Get-Content -Encoding UTF8 packaging/smoke.js > smoke.js
          hand run smoke.js
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          $opened = hand open 'data:text/plain,a=1&b=2' --json
          if ("$opened" -notlike '*a=1&b=2*') { throw "The address was cut: $opened" }
          hand stop
