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

# CMake never fetches SQLite, so this builds it, and leaves it in the folder given.
sqlite_for_windows() {
  local folder=$1
  [[ ! -f $folder/libsqlite3.a ]] || return 0
  need make tcl
  [[ -d $folder ]] || unpack_source sqlite3 "$folder" >&2
  (
    cd "$folder" || exit
    sh configure --quiet --disable-tcl
    make --quiet sqlite3.c
    x86_64-w64-mingw32-gcc-posix -O1 -w -c sqlite3.c
    x86_64-w64-mingw32-ar rcs libsqlite3.a sqlite3.o
  ) >&2
}

command_windows() {
  need g++-mingw-w64-x86-64-posix wine wine64
  local source_options sqlite=$PWD/build-windows/sqlite
  dependency_sources fmt tl-expected nlohmann_json utf8cpp utf8proc ZLIB pugixml CLI11 Catch2
  sqlite_for_windows "$sqlite"
  configure build-windows --toolchain cmake/toolchains/mingw-w64.cmake "${source_options[@]}" \
    -DSQLite3_INCLUDE_DIR="$sqlite" -DSQLite3_LIBRARY="$sqlite/libsqlite3.a" -Wno-dev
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
