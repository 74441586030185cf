# What is too slow for every change.
name: Scheduled

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  faults:
    uses: ./.github/workflows/dev.yaml
    with: {command: faults, minutes: 150, pods: true}

  real-programs:
    uses: ./.github/workflows/dev.yaml
    with: {command: test --scheduled, minutes: 120, pods: true}
