# shellcheck shell=bash
# The commands of ./dev that build with a sanitizer.

# sanitized FOLDER SANITIZERS [FLAGS]: Clang compiles instrumented code much faster than GCC.
sanitized() {
  need clang libclang-rt-dev
  CC=clang CXX=clang++ configure "$1" -DDIORAMA_SANITIZE="$2" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_{C,CXX}_FLAGS="-gline-tables-only -D_GLIBCXX_ASSERTIONS${3:+ $3}"
}

command_sanitize() {
  # Unoptimised, the tests would take over an hour.
  sanitized build-asan address,undefined -O1
  run_tests build-asan --timeout 1800 "$@"
}

command_races() {
  sanitized build-tsan thread
  compile build-tsan test_core test_systems test_zones four_zones
  ctest --test-dir build-tsan --output-on-failure --no-tests=error --label-regex threads "$@"
}
