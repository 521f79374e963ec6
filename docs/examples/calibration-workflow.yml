# .github/workflows/calibration.yml in your package.
name: calibration
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          # Write debench's repository here. A pull request from a fork gets no variables or secrets.
          repository: OWNER/debench
          persist-credentials: false
          path: .debench
      - name: Install debench, and your package
        run: |
          .debench/scripts/install
          sudo apt-get install --yes --no-install-recommends r-base-dev
          sudo R CMD INSTALL .
      # The last results on main are the baseline.
      - uses: actions/cache/restore@v4
        with:
          path: baseline
          key: calibration-${{ hashFiles('calibration.yaml') }}-${{ github.sha }}
          restore-keys: calibration-${{ hashFiles('calibration.yaml') }}-
      - name: Check
        run: |
          against=()
          if [[ -f baseline/results.sqlite ]]; then
            against=(--baseline baseline)
          else
            # As on the first run, after calibration.yaml changes, or once the cache has expired.
            message="There is no baseline, so only the checks in calibration.yaml were judged."
            echo "::warning title=No baseline::$message"
            echo "$message" >>"$GITHUB_STEP_SUMMARY"
          fi
          debench check calibration.yaml --out results --junit results/checks.xml "${against[@]}"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: calibration
          path: results
      - if: github.ref == 'refs/heads/main'
        run: rm -rf baseline && cp -r results baseline
      - if: github.ref == 'refs/heads/main'
        uses: actions/cache/save@v4
        with:
          path: baseline
          key: calibration-${{ hashFiles('calibration.yaml') }}-${{ github.sha }}
