# The fuzz targets. Every build of the tests plays their seeds; `./dev fuzz` adds libFuzzer.
add_library(diorama_fuzz_targets STATIC)
diorama_sources(diorama_fuzz_targets targets 0)
target_sources(diorama_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/random_story.cpp)
target_include_directories(diorama_fuzz_targets PUBLIC targets
                           PRIVATE ${PROJECT_SOURCE_DIR}/tests/support)
target_link_libraries(diorama_fuzz_targets PUBLIC diorama_exec PRIVATE diorama_mud_headers)
target_compile_definitions(diorama_fuzz_targets PRIVATE DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(fuzz_seeds seeds.cpp)
add_test(NAME fuzz_seeds COMMAND fuzz_seeds)
add_library(diorama_fuzz_driver OBJECT driver.cpp json_mutator.cpp)
foreach(target fuzz_seeds diorama_fuzz_driver)
  diorama_configure(${target})
  target_link_libraries(${target} PRIVATE diorama_fuzz_targets)
endforeach()

if(DIORAMA_SANITIZE MATCHES fuzzer)
  add_executable(diorama_fuzz)
  diorama_configure(diorama_fuzz)
  target_link_libraries(diorama_fuzz PRIVATE diorama_fuzz_driver diorama_fuzz_targets)
  target_link_options(diorama_fuzz PRIVATE -fsanitize=fuzzer)
  # The mutator's own coverage says nothing, and would only slow it.
  target_compile_options(diorama_fuzz_driver PRIVATE -fno-sanitize=all)
elseif(NOT MSVC)
  foreach(target diorama_fuzz_targets fuzz_seeds diorama_fuzz_driver)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endif()
