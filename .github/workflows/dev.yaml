# Runs one command of ./dev. The other workflows call it.
name: Dev

on:
  workflow_call:
    inputs:
      command: {type: string, required: true}
      minutes: {type: number, required: true}
      pods:
        description: Whether the command needs pods, which then run on kind.
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-24.04
    timeout-minutes: ${{ inputs.minutes }}
    steps:
      # The upgrade tests take the last release from the history.
      - uses: actions/checkout@v4
        with: {persist-credentials: false, fetch-depth: 0}
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - uses: actions/cache@v4
        with:
          path: ~/.cache/sutler
          key: programs-${{ inputs.command }}-${{ hashFiles('src/sutler/sandbox/programs.py', 'tests/barbican/rig/locks/*') }}
      - if: ${{ !inputs.pods }}
        run: ./dev ${{ inputs.command }}
      - if: ${{ inputs.pods }}
        run: |
          sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" ./dev kind ${{ inputs.command }}
          sudo chown -R "$USER" ~/.cache/sutler
