# The WebAssembly module of the npm package. Configure it through `emcmake`, as `./dev npm` does.
cmake_minimum_required(VERSION 3.22)
project(diorama_js LANGUAGES C CXX)
if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "This folder is built with Emscripten: run `./dev npm`.")
endif()

add_compile_options(-fwasm-exceptions)

set(DIORAMA_WITH_SQLITE OFF CACHE BOOL "")
add_subdirectory(../.. diorama EXCLUDE_FROM_ALL)
# Emscripten makes shared libraries static. These are not built, but their names would then clash.
foreach(shared diorama_shared zlib)
  set_target_properties(${shared} PROPERTIES OUTPUT_NAME unused_${shared})
endforeach()
foreach(dependency fmt zlibstatic)
  target_compile_options(${dependency} PRIVATE -w)
endforeach()

# tools/generate.ts writes this list, and layout.c, which confirms its idea of each struct.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/generated/exports.txt)

# Emscripten chooses a file system when it links, so each host has a runtime of its own, in a folder
# of its name. Their diorama.wasm is the same.
function(diorama_runtime host)
  add_executable(${host} src/generated/layout.c)
  set_target_properties(${host} PROPERTIES OUTPUT_NAME diorama SUFFIX .mjs LINKER_LANGUAGE CXX
                        RUNTIME_OUTPUT_DIRECTORY ${host} LINK_DEPENDS ${exports})
  target_link_libraries(${host} PRIVATE diorama::static)
  # Above -O1 Emscripten runs Binaryen, with options that conda-forge's is too old for. The stack
  # comes first, so that an overflow traps and cannot reach the data.
  target_link_options(${host} PRIVATE -O1 -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_ES6
    -sEXPORTED_FUNCTIONS=@${exports} -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,addFunction
    -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB -Wl,--stack-first ${ARGN})
endfunction()

set(node_library ${CMAKE_CURRENT_SOURCE_DIR}/src/host/node-library.js)
diorama_runtime(web -sENVIRONMENT=web,worker)
diorama_runtime(node -sENVIRONMENT=node -sNODERAWFS --js-library=${node_library})
set_property(TARGET node APPEND PROPERTY LINK_DEPENDS ${node_library})

include(../../cmake/Licences.cmake)
set(licences ${CMAKE_CURRENT_BINARY_DIR}/licences)
diorama_collect_licences(${licences})
diorama_copy_licence(${licences} emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
diorama_copy_licence(${licences} musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
foreach(part compiler-rt libcxx libcxxabi libunwind)
  diorama_copy_licence(${licences} llvm-${part} ${EMSCRIPTEN_ROOT_PATH}/system/lib/${part}/LICENSE*)
endforeach()
