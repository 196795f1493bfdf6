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

# A folder with a CMakeLists.txt of its own says how it is built. Any other is one Catch2 program.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(area IN LISTS entries)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${area})
  if(EXISTS ${folder}/CMakeLists.txt)
    add_subdirectory(${area})
  elseif(IS_DIRECTORY ${folder} AND NOT area STREQUAL "support")
    add_executable(test_${area})
    diorama_sources(test_${area} ${area} 8)
    target_link_libraries(test_${area} PRIVATE diorama_test_support)
    add_test(NAME ${area} COMMAND test_${area})
  endif()
endforeach()

target_link_libraries(test_persist PRIVATE nlohmann_json::nlohmann_json)
add_test(NAME core_threads COMMAND test_core "[threads]")
set_tests_properties(core_threads PROPERTIES LABELS threads)
