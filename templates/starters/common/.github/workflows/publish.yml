# On GitHub, this checks and builds the rules at each change, and publishes the club's site.
# Set it up once, in the repository's Settings:
#   1. Pages > Source: choose "GitHub Actions".
#   2. Secrets and variables > Actions > Variables: add PLAYAID_SOURCE, the place from which pip is to install playaid.
#      It is git+ followed by the address of the repository that you got playaid from, or the path of a wheel kept here.
#
# Sur GitHub, ceci vérifie et fabrique les règles à chaque changement, et publie le site du club.
# À régler une fois, dans les Settings du dépôt :
#   1. Pages > Source : choisissez « GitHub Actions ».
#   2. Secrets and variables > Actions > Variables : ajoutez PLAYAID_SOURCE, l'endroit d'où pip doit installer playaid.
#      C'est git+ suivi de l'adresse du dépôt d'où vient votre playaid, ou le chemin d'un fichier wheel rangé ici.
name: Publish

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    env:
      PLAYAID_SOURCE: ${{ vars.PLAYAID_SOURCE }}
    steps:
      - name: See where playaid comes from
        run: |
          case "$PLAYAID_SOURCE" in
            */* | *.whl) ;;
            *)
              echo "::error::Set the repository variable PLAYAID_SOURCE to the address or the path of playaid. See the top of .github/workflows/publish.yml."
              echo "::error::Donnez à la variable de dépôt PLAYAID_SOURCE une adresse ou un chemin de playaid. Voir le début de .github/workflows/publish.yml."
              exit 1
              ;;
          esac
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install playaid, then the versions of its libraries that it was tested with
        run: |
          python -m pip install --no-deps "$PLAYAID_SOURCE"
          tested=$(python -c 'from importlib.resources import files; print(files("playaid") / "constraints.txt")')
          python -m pip install --constraint "$tested" "$PLAYAID_SOURCE"
      - name: Install Pango, if the theme has its own stylesheets
        run: |
          if find . -maxdepth 2 | grep -qiE '^\./theme/[^/]+\.(css|html)$' || grep -qisE "engine\W+css" ./*.y*ml; then
            sudo apt-get update
            sudo apt-get install --yes libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
          fi
      - name: Check the rules
        run: playaid check .
      - name: Build the documents
        run: playaid build . --out "$RUNNER_TEMP/documents"
      - uses: actions/upload-artifact@v7
        with:
          name: documents
          path: ${{ runner.temp }}/documents
      - name: Make the site
        run: playaid site . --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
