# shellcheck shell=bash
# The command of ./dev that measures how much of the library the tests run.

# Leaves every line, with its count, in build-coverage/lines.txt.
command_coverage() {
  local least=90 folder=$PWD/build-coverage program objects=()
  local flags='-fprofile-instr-generate -fcoverage-mapping'
  need clang libclang-rt-dev llvm
  CC=clang CXX=clang++ configure "$folder" -DCMAKE_BUILD_TYPE=None -DCMAKE_{C,CXX}_FLAGS="$flags"
  rm -rf "$folder/counts"
  LLVM_PROFILE_FILE=$folder/counts/%m.profraw run_tests "$folder" --timeout 5400
  llvm-profdata merge --sparse -o "$folder/counts/all" "$folder"/counts/*.profraw

  for program in "$folder"/bin/*; do objects+=(-object "$program"); done
  objects=("$folder/lib/libdiorama.so" "${objects[@]}" -instr-profile "$folder/counts/all" src capi)
  llvm-cov show -show-instantiations=false "${objects[@]}" >"$folder/lines.txt"
  llvm-cov report -show-region-summary=false -show-branch-summary=false "${objects[@]}" |
    awk -v least=$least '{ print } $1 == "TOTAL" { met = $NF + 0 >= least } END { exit !met }'
}
