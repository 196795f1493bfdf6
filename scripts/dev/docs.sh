# shellcheck shell=bash
# The command of ./dev that builds the manual as a static site.

DOCS_TOOLS=$PWD/build/docs-tools

# Installs the tools under build/: from conda-forge if micromamba is here, and else from the system
# and PyPI.
need_docs_tools() {
  [[ ! -f $DOCS_TOOLS/complete ]] || return 0
  rm -rf "$DOCS_TOOLS"
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$DOCS_TOOLS" -c conda-forge python=3.11 \
      doxygen=1.18 mkdocs=1.6 mkdocs-material=9.7 >&2
  else
    need doxygen python3-venv
    python3 -m venv "$DOCS_TOOLS"
    "$DOCS_TOOLS/bin/pip" install --quiet 'mkdocs==1.6.*' 'mkdocs-material==9.7.*' >&2
  fi
  touch "$DOCS_TOOLS/complete"
}

command_docs() {
  need_docs_tools
  # The warning is about a version of MkDocs that the pins above keep out.
  NO_MKDOCS_2_WARNING=1 PATH=$DOCS_TOOLS/bin:$PATH \
    "$DOCS_TOOLS/bin/python" scripts/docs/build_site.py build/docs
}
