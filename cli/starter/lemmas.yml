# A GitHub Actions workflow for a paper whose claims are in claims/, and which has lemmacert as the
# submodule tools/lemmacert. Save it as .github/workflows/lemmas.yml.
name: Lemmas
on: [push, pull_request]
permissions:
  contents: read

jobs:
  certify:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v7
        with:
          submodules: true
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Install GCC 16 and CMake 4.4
        run: |
          tools/lemmacert/scripts/install-toolchain /opt/toolchain
          echo /opt/toolchain/bin >> "$GITHUB_PATH"
      - run: make -C tools/lemmacert
      - name: Certify and replay
        run: tools/lemmacert/build/lemmacert certify claims --verify
      - name: Summary
        if: always()
        run: |
          cat lemmacert-out/messages.txt
          cat lemmacert-out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: lemmacert-out
          path: lemmacert-out
