name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  # The limits leave room for fetching and building the programs, when the cache is empty.
  quick:
    uses: ./.github/workflows/dev.yaml
    with: {command: test --quick, minutes: 15}

  default:
    uses: ./.github/workflows/dev.yaml
    with: {command: test, minutes: 40}

  all:
    needs: quick
    uses: ./.github/workflows/dev.yaml
    with: {command: test --all, minutes: 90, pods: true}

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - run: docker build --tag sutler .
      - run: docker run --rm --read-only --cap-drop ALL sutler manifests >/dev/null
