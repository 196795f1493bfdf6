# The manual's C and C++ samples. The Nth of PAGE.md becomes the file PAGE-N.sample, which
# samples.c or samples.cpp must include.

set(folder ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} samples.c samples.cpp)

set(unused "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  set(number 0)
  while(text MATCHES "\n```(c|cpp)\n(.*)")
    file(READ samples.${CMAKE_MATCH_1} harness)
    string(FIND "${CMAKE_MATCH_2}" "```" end)
    string(SUBSTRING "${CMAKE_MATCH_2}" 0 ${end} code)
    string(SUBSTRING "${CMAKE_MATCH_2}" ${end} -1 text)
    math(EXPR number "${number} + 1")
    set(sample ${name}-${number}.sample)
    file(CONFIGURE OUTPUT ${folder}/${sample} CONTENT "@code@" @ONLY)
    if(NOT harness MATCHES "#include \"${sample}\"")
      list(APPEND unused ${sample})
    endif()
  endwhile()
endforeach()

add_test(NAME manual_is_covered COMMAND ${CMAKE_COMMAND} -E echo "not included: [${unused}]")
set_tests_properties(manual_is_covered PROPERTIES PASS_REGULAR_EXPRESSION "\\[\\]")

add_test(NAME manual_listings
         COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/docs/first-program.md
                 -DFOLDER=${PROJECT_SOURCE_DIR}/examples/first
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/listings.cmake)

# The commands on these pages run as those of the tutorial do, beside the first program's story.
if(DIORAMA_BUILD_PROGRAM)
  foreach(page actions editions explorer mud patches tools)
    add_test(NAME manual_${page}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:diorama_program>
                     -DTUTORIAL=${PROJECT_SOURCE_DIR}/docs/${page}.md
                     -DFILES=${PROJECT_SOURCE_DIR}/examples/first -DFOLDER=${folder}/${page}
                     -P ${PROJECT_SOURCE_DIR}/tests/cli/tutorial.cmake)
  endforeach()
endif()

add_executable(test_manual_c samples.c)
target_include_directories(test_manual_c PRIVATE ../capi)
target_compile_definitions(test_manual_c PRIVATE DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_manual_c PRIVATE diorama_shared)

add_executable(test_manual_cpp samples.cpp)
target_link_libraries(test_manual_cpp PRIVATE diorama_test_support)

foreach(target test_manual_c test_manual_cpp)
  diorama_configure(${target})
  target_include_directories(${target} PRIVATE ${folder})
  string(REPLACE test_ "" test ${target})
  add_test(NAME ${test} COMMAND ${target})
endforeach()

# The files that the samples name.
configure_file(../capi/study.world.json study.world.json COPYONLY)
configure_file(../capi/study.world.json town.world.json COPYONLY)
configure_file(../capi/study.world.json manor-2.world.json COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/fixtures/sharpee/g0-tide-mill.json old.json COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/examples/story/fog-bell.world.json
               examples/story/fog-bell.world.json COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/examples/levels/cellar.world.json
               examples/levels/cellar.world.json COPYONLY)
