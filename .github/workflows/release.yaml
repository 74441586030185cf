# Needs the variable IMAGE (REGISTRY/OWNER/sutler), and the secrets REGISTRY_USER and REGISTRY_PASSWORD.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yaml

  release:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write
    env:
      IMAGE: ${{ vars.IMAGE }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - uses: azure/setup-helm@v4
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Build the wheel, the chart and the manifests
        run: |
          pip wheel --no-deps --wheel-dir dist .
          pip install --require-hashes --requirement requirements/operator.txt
          # This fails if the tag is not the version in pyproject.toml.
          pip install --no-deps "dist/sutler-${GITHUB_REF_NAME#v}-py3-none-any.whl"
          sutler manifests --image "$IMAGE:${GITHUB_REF_NAME#v}" >dist/sutler.yaml
          sed -i "s|^  repository: sutler$|  repository: $IMAGE|" charts/sutler/values.yaml
          helm package charts/sutler --destination dist
      - name: Build and push the image
        env:
          REGISTRY_USER: ${{ secrets.REGISTRY_USER }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: |
          docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_PASSWORD"
          docker buildx build --platform linux/amd64,linux/arm64 --sbom true --push --tag "$IMAGE:${GITHUB_REF_NAME#v}" .
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes --verify-tag
