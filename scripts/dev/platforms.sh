# shellcheck shell=bash
# The commands of ./dev that build Diorama as another platform or host would have it.

command_minimal() {
  # If the build asks for one of these, it can neither find it nor fetch it.
  configure build-minimal -DDIORAMA_WITH_{SQLITE,ZLIB,PUGIXML}=OFF \
    -DDIORAMA_BUILD_{PROGRAM,EXAMPLES}=OFF -DCMAKE_DISABLE_FIND_PACKAGE_{ZLIB,pugixml,CLI11}=ON \
    -DFETCHCONTENT_SOURCE_DIR_{ZLIB,PUGIXML,CLI11}=/nonexistent --no-warn-unused-cli
  compile build-minimal test_capi
  if readelf --dynamic build-minimal/lib/libdiorama.so | grep -E 'lib(sqlite3|z|pugixml)\.so'; then
    echo "dev: the minimal library still needs the libraries above" >&2
    return 1
  fi
  ctest --test-dir build-minimal --output-on-failure --no-tests=error --tests-regex '^capi_' "$@"
}

configure_for_windows() {
  need g++-mingw-w64-x86-64-posix
  local source_options
  dependency_sources fmt tl-expected nlohmann_json utf8cpp utf8proc ZLIB pugixml CLI11 Catch2
  static_sqlite "$PWD/build-windows/sqlite" x86_64-w64-mingw32-gcc-posix
  configure build-windows --toolchain cmake/toolchains/mingw-w64.cmake "${source_options[@]}" \
    -Wno-dev
}

command_windows() {
  need wine wine64
  configure_for_windows
  compile build-windows test_capi diorama_program four_zones

  # Wine names files in the locale's encoding.
  export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  wine wineboot --init >&2
  ctest --test-dir build-windows --output-on-failure --no-tests=error \
    --tests-regex '^(capi_|program\.|four_zones)' "$@"
}

# Without unity, since that hides a missing include. Delete build-latest to move to newer versions.
command_latest() {
  local tools=$PWD/build-latest/tools
  if [[ ! -x $tools/bin/cmake ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "dev: this needs micromamba on the PATH" >&2
      return 1
    fi
    micromamba create --yes --quiet --prefix "$tools" -c conda-forge gcc gxx cmake ninja fmt \
      cpp-expected libutf8proc nlohmann_json utfcpp cli11 zlib libsqlite pugixml catch2 >&2
  fi
  PATH=$tools/bin:$PATH
  DIORAMA_WERROR=ON CC=gcc CXX=g++ configure build-latest -DDIORAMA_UNITY=OFF \
    -DCMAKE_PREFIX_PATH="$tools" -Werror=dev -Werror=deprecated
  run_tests build-latest "$@"
}

command_arm() {
  need g++-aarch64-linux-gnu qemu-user python3
  command_build diorama_program
  local source_options
  dependency_sources fmt tl-expected nlohmann_json utf8cpp utf8proc ZLIB pugixml CLI11
  configure build-arm --toolchain cmake/toolchains/aarch64.cmake "${source_options[@]}" \
    -DDIORAMA_BUILD_{TESTS,EXAMPLES}=OFF -DDIORAMA_WITH_SQLITE=OFF -Wno-dev --no-warn-unused-cli
  compile build-arm diorama_program
  python3 scripts/compare_builds.py build/bin/diorama \
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$PWD/build-arm/bin/diorama"
}
