# shellcheck shell=bash
# The commands of ./dev that build, test and lint the Python package.

PYTHON_TOOLS=$PWD/build/python-tools

# Installs the tools under build/: from conda-forge if micromamba is here, and else from PyPI.
need_python_tools() {
  [[ ! -f $PYTHON_TOOLS/complete ]] || return 0
  local tools=(pip 'scikit-build-core>=0.10' 'pytest>=8' 'ruff=0.16' 'mypy=2.3')
  rm -rf "$PYTHON_TOOLS"
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$PYTHON_TOOLS" -c conda-forge python=3.11 \
      "${tools[@]}" >&2
  else
    need python3-venv
    python3 -m venv "$PYTHON_TOOLS"
    printf '%s\n' "${tools[@]}" | sed -E 's/([a-z])=(.*)/\1==\2.*/' |
      "$PYTHON_TOOLS/bin/pip" install --quiet --requirement /dev/stdin >&2
  fi
  touch "$PYTHON_TOOLS/complete"
}

# It brings Node and a Python of its own, so it is kept apart from the other tools.
need_pyright() {
  if [[ ! -d build/pyright ]] && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$PWD/build/pyright" -c conda-forge pyright >&2
  fi
}

# With the same compiler as ./dev build, and a folder beside its own, ccache has every object.
command_wheel() {
  need "${BUILD_PACKAGES[@]}"
  need_python_tools
  local options=(build-dir=build-wheel "cmake.define.DIORAMA_WERROR=${DIORAMA_WERROR:-OFF}")
  command -v ccache >/dev/null && options+=(cmake.define.CMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache)
  rm -f build/dist/diorama-*.whl
  CC=${CC:-cc} CXX=${CXX:-c++} CCACHE_BASEDIR=$PWD \
    CMAKE_BUILD_PARALLEL_LEVEL=${JOBS:-$(getconf _NPROCESSORS_ONLN)} \
    "$PYTHON_TOOLS/bin/pip" wheel . --quiet --no-build-isolation --no-deps --no-index \
    --wheel-dir build/dist "${options[@]/#/--config-settings=}" >&2
}

install_wheel() {
  command_wheel
  rm -rf build/python
  "$PYTHON_TOOLS/bin/pip" install --quiet --no-deps --no-index --root-user-action=ignore \
    --target build/python build/dist/diorama-*.whl
}

command_python() {
  install_wheel
  PYTHONPATH=$PWD/build/python "$PYTHON_TOOLS/bin/pytest" --quiet "$@"
}

command_bench-python() {
  install_wheel
  PYTHONPATH=$PWD/build/python "$PYTHON_TOOLS/bin/python" bindings/python/bench/calls.py
}

python_files() { git ls-files -z --cached --others --exclude-standard '*.py' "$@"; }

format_python() {
  need_python_tools
  python_files | xargs -0 "$PYTHON_TOOLS/bin/ruff" check --quiet --fix-only --select I
  python_files | xargs -0 "$PYTHON_TOOLS/bin/ruff" format --quiet
}

lint_python() {
  need_python_tools
  python_files | xargs -0 "$PYTHON_TOOLS/bin/ruff" format --quiet --check
  python_files | xargs -0 "$PYTHON_TOOLS/bin/ruff" check --quiet
  # The generated modules are ignored by git, and checked with the rest of the package.
  PYTHONPATH=bindings "$PYTHON_TOOLS/bin/python" bindings/python/generator bindings/python/diorama
  python_files ':!:*tests/*' |
    xargs -0 "$PYTHON_TOOLS/bin/mypy" --no-error-summary tests/capi/misuse/generate.py
}
