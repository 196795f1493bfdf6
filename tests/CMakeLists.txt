add_library(diorama_test_support STATIC)
diorama_sources(diorama_test_support support 1)
target_include_directories(diorama_test_support PUBLIC support)
target_link_libraries(diorama_test_support PUBLIC diorama_static diorama_support Catch2::Catch2
                      Threads::Threads)
target_compile_definitions(diorama_test_support PUBLIC
                           DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising Catch2's macros takes longer than it saves.
if(NOT MSVC)
  target_compile_options(diorama_test_support PUBLIC -O0)
endif()

foreach(part SQLITE ZLIB PUGIXML)
  if(DIORAMA_WITH_${part})
    target_compile_definitions(diorama_test_support PUBLIC DIORAMA_WITH_${part})
  endif()
endforeach()

# diorama_test(<folder> [LIBRARIES <target>...] [APART <tag>...])
#
# Makes the folder's files one Catch2 program, test_NAME, and one test. The cases of each tag in
# APART are a test of their own, with the tag as its label.
function(diorama_test folder)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LIBRARIES;APART")
  cmake_path(GET folder FILENAME name)
  add_executable(test_${name})
  diorama_sources(test_${name} ${folder} 0)
  target_link_libraries(test_${name} PRIVATE diorama_test_support ${test_LIBRARIES})
  set(others "")
  foreach(tag IN LISTS test_APART)
    add_test(NAME ${name}_${tag} COMMAND test_${name} [${tag}])
    set_tests_properties(${name}_${tag} PROPERTIES LABELS ${tag}
                         SKIP_REGULAR_EXPRESSION "skipped: there is no")
    string(APPEND others ~[${tag}])
  endforeach()
  add_test(NAME ${name} COMMAND test_${name} ${others})
endfunction()

# These mirror src/.
diorama_test(core APART threads)
diorama_test(json LIBRARIES nlohmann_json::nlohmann_json)
diorama_test(systems APART threads)
diorama_test(zones APART threads)
diorama_test(import/trizbort APART shared)
diorama_test(store LIBRARIES ${DIORAMA_SQLITE_TARGET})
foreach(folder io formats packs/fiction packs/mud packs/grid diff import/sharpee testing explore map
               scaffold check document)
  diorama_test(${folder})
endforeach()
if(DIORAMA_BUILD_PROGRAM)
  diorama_test(editions LIBRARIES diorama_exec)
  diorama_test(cli LIBRARIES diorama_exec)
  add_subdirectory(cli)

  # What holds for every reader of files, the requests of `diorama exec` among them.
  diorama_test(readers LIBRARIES diorama_exec $<TARGET_NAME_IF_EXISTS:ZLIB::ZLIB> APART deep)
  # A sanitizer's own use of memory and time would pass the caps.
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT DIORAMA_SANITIZE)
    target_compile_definitions(test_readers PRIVATE DIORAMA_CAP_RESOURCES)
  endif()
endif()

if(TARGET scott_games)
  diorama_test(scott LIBRARIES scott_games)
endif()

# These are about the library as a whole.
diorama_test(memory)
if(UNIX)
  # It starts and kills processes, and limits the size of files, as only POSIX can.
  diorama_test(crash)
endif()
foreach(folder abi capi examples headers layers manual scaffold)
  add_subdirectory(${folder})
endforeach()
