# The C API's tests are C99 programs that know only diorama.h and the shared library.

add_custom_target(test_capi)
add_dependencies(test_capi test_capi_frozen)

function(diorama_c_test_code target)
  diorama_configure(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE diorama_shared)
endfunction()

function(diorama_c_test name)
  set(target test_capi_${name})
  add_executable(${target} ${ARGN})
  diorama_c_test_code(${target})
  add_dependencies(test_capi ${target})
  # Each has a folder of its own to write in.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_test(NAME capi_${name} COMMAND ${target} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()

# Each C file here is one program.
file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  diorama_c_test(${name} ${program})
endforeach()

foreach(part SQLITE ZLIB PUGIXML)
  target_compile_definitions(test_capi_optional_parts PRIVATE
                             WITH_${part}=$<BOOL:${DIORAMA_WITH_${part}}>)
endforeach()

if(TARGET tour)
  add_test(NAME tour COMMAND tour ${PROJECT_SOURCE_DIR}/fixtures/sharpee/g0-tide-mill.json)
endif()

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_Interpreter_FOUND)
  message(WARNING "Python 3.9 or later was not found: "
                  "capi_comments, capi_misuse and capi_starvation are left out.")
  return()
endif()

set(bindings ${PROJECT_SOURCE_DIR}/bindings)
add_test(NAME capi_comments
         COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${bindings} ${Python3_EXECUTABLE} -B
                 ${CMAKE_CURRENT_SOURCE_DIR}/comments.py)

# Two tests call every function. The calls are written from the headers, so none can be left out.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/diorama/c/*.h)
set(generator ${CMAKE_CURRENT_SOURCE_DIR}/misuse/generate.py)
set(calls ${CMAKE_CURRENT_BINARY_DIR}/misuse_calls.c)
add_custom_command(OUTPUT ${calls} DEPENDS ${generator} ${bindings}/c_api.py ${headers} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${bindings} ${Python3_EXECUTABLE} -B ${generator}
          ${calls})
add_library(capi_calls OBJECT ${calls})
diorama_c_test_code(capi_calls)
# clang-tidy must not be sent to a file that a build has yet to write.
set_target_properties(capi_calls PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
if(NOT MSVC)
  target_compile_options(capi_calls PRIVATE -O0 -Wno-deprecated-declarations)
endif()
add_library(capi_probe OBJECT misuse/arguments.c misuse/probe.c misuse/samples.c misuse/stage.c
            misuse/stories.c)
diorama_c_test_code(capi_probe)
set(every_call $<TARGET_OBJECTS:capi_calls> $<TARGET_OBJECTS:capi_probe>)

diorama_c_test(misuse misuse/misuse.c ${every_call})
# A DLL keeps its own allocator.
if(NOT WIN32)
  diorama_c_test(starvation misuse/starvation.c misuse/allocator.cpp ${every_call})
  if(DIORAMA_SANITIZE)
    target_compile_definitions(test_capi_starvation PRIVATE DIORAMA_SANITIZED)
  endif()
endif()
