name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - uses: actions/cache@v4
        with:
          path: ~/.cache/sutler
          key: programs-${{ hashFiles('src/sutler/sandbox/programs.py', 'tests/barbican/rig/locks/*') }}
      # The sandbox's own node needs cgroup v1, which these runners lack, so the pods run on kind.
      - uses: helm/kind-action@v1
        with: {cluster_name: kind}
      - name: Let the tests reach the pods and Services
        run: .github/route-to-kind
      - name: Test
        run: |
          sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" ./dev test
          sudo chown -R "$USER" ~/.cache/sutler

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - run: docker build --tag sutler .
      - run: docker run --rm --read-only --cap-drop ALL sutler manifests >/dev/null
