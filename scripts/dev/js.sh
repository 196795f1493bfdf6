# shellcheck shell=bash
# The commands of ./dev for the npm package and the inspector page.

EMSCRIPTEN_VERSION=4.0.9

# in_js TOOL [ARG...]: runs one of the package's own tools in its folder.
in_js() (
  cd bindings/js || exit
  PATH=$PWD/node_modules/.bin:$PATH "$@"
)

# Installs the package's own tools, and generates its layer over the C headers.
prepare_js() {
  command -v npm >/dev/null || need nodejs npm
  command -v python3 >/dev/null || need python3
  if [[ bindings/js/package-lock.json -nt bindings/js/node_modules/.package-lock.json ]]; then
    in_js npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  fi
  in_js tsx tools/generate.ts
}

# Leaves the module, its runtimes and its licences under build-wasm/.
build_wasm() (
  if ! command -v emcc >/dev/null; then
    if [[ ! -x build/emscripten/bin/emcc ]]; then
      if ! command -v micromamba >/dev/null; then
        echo "dev: put Emscripten $EMSCRIPTEN_VERSION's emcc, or micromamba, on the PATH" >&2
        exit 1
      fi
      micromamba create --yes --quiet --prefix "$PWD/build/emscripten" -c conda-forge \
        "emscripten=$EMSCRIPTEN_VERSION" >&2
    fi
    PATH=$PWD/build/emscripten/bin:$PATH
  fi
  need cmake ninja-build ccache
  local source_options
  dependency_sources fmt tl-expected nlohmann_json utf8cpp utf8proc ZLIB pugixml
  if command -v ccache >/dev/null; then
    export CCACHE_BASEDIR=$PWD EM_COMPILER_WRAPPER=ccache
  fi
  emcmake cmake -S bindings/js -B build-wasm -G Ninja --log-level=WARNING -Wno-dev \
    -Wno-deprecated -DCMAKE_BUILD_TYPE=MinSizeRel -DDIORAMA_WERROR="${DIORAMA_WERROR:-OFF}" \
    "${source_options[@]}" >&2
  compile build-wasm
)

build_package() {
  prepare_js
  build_wasm
  in_js tsx tools/build.ts "$PWD/build-wasm" >&2
}

command_npm() {
  build_package
  in_js tsx tools/pack.ts "$PWD/build/dist"
}

command_inspector() {
  build_package
  in_js tsx tools/inspector.ts "$PWD/build/inspector"
}

command_js() {
  [[ ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need chromium fonts-dejavu-core
  [[ ${FIREFOX:-} ]] || command -v firefox-esr >/dev/null || need firefox-esr
  command_build diorama_program
  command_npm
  in_js tsx tools/inspector.ts "$PWD/build/inspector"
  local tests=(bindings/js/test/*.test.js)
  in_js node --expose-gc --test --test-concurrency=1 "$@" "${tests[@]#bindings/js/}"
}

format_js() {
  prepare_js
  in_js prettier --write --log-level=warn .
}

lint_js() {
  prepare_js
  in_js prettier --check --log-level=warn .
  in_js tsc
  in_js eslint --max-warnings=0
}
