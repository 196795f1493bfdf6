# The WebAssembly module of the npm package. Configure it through `emcmake`, as `./dev npm` does.
cmake_minimum_required(VERSION 3.22)
project(diorama_js LANGUAGES C CXX)
if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "This folder is built with Emscripten: run `./dev npm`.")
endif()

# Even at -Oz, LLVM inlines any function that has one caller, after which a template's instances no
# longer merge or compress. At these prices it inlines only what is no larger than its call.
set(inlining -inline-threshold=0 -inline-instr-cost=5000 -inline-call-penalty=5000)
list(TRANSFORM inlining PREPEND "SHELL:-mllvm " OUTPUT_VARIABLE compiler_inlining)
add_compile_options(-Oz -flto -fwasm-exceptions -fno-pic ${compiler_inlining}
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-c++-static-destructors;-fno-threadsafe-statics>"
  "$<$<COMPILE_LANGUAGE:CXX>:-fassume-nothrow-exception-dtor>")
# These keep out locales, streams and the formatting of types that the library has no use for.
add_compile_definitions(NDEBUG PUGIXML_NO_STL FMT_STATIC_THOUSANDS_SEPARATOR=0 FMT_USE_INT128=0
                        FMT_USE_FLOAT=0 FMT_USE_LONG_DOUBLE=0 FMT_USE_FLOAT128=0)

set(DIORAMA_WITH_SQLITE OFF CACHE BOOL "")
add_subdirectory(../.. diorama EXCLUDE_FROM_ALL)
# Emscripten makes shared libraries static. These are not built, but their names would then clash.
foreach(shared diorama_shared zlib)
  set_target_properties(${shared} PROPERTIES OUTPUT_NAME unused_${shared})
endforeach()
foreach(dependency fmt zlibstatic)
  target_compile_options(${dependency} PRIVATE -w)
endforeach()

# zlib then computes its tables, which do not compress.
target_compile_definitions(zlibstatic PRIVATE DYNAMIC_CRC_TABLE BUILDFIXED)

add_subdirectory(folding)
foreach(tool folding_distil folding_check)
  target_link_options(${tool} PRIVATE -O1 -sASSERTIONS=0 -fwasm-exceptions -sNODERAWFS)
endforeach()
add_custom_command(OUTPUT folding_checked DEPENDS folding_check COMMAND folding_check
                   COMMAND ${CMAKE_COMMAND} -E touch folding_checked)

# tools/generate.ts writes this list, and layout.c, which confirms its idea of each struct.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/generated/exports.txt)

# The module is bare: src/system/ stands in for Emscripten's JavaScript. Above -O1 Emscripten would
# run Binaryen itself, with options that conda-forge's is too old for. The stack comes first, so
# that an overflow traps and cannot reach the data.
add_executable(linked src/generated/layout.c)
set_target_properties(linked PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports} LINKER_LANGUAGE CXX)
target_link_libraries(linked PRIVATE diorama::static folding)
target_link_options(linked PRIVATE -O1 -sASSERTIONS=0 -fwasm-exceptions --no-entry --oformat=bare
  -Wno-experimental -sEXPORTED_FUNCTIONS=@${exports} -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH
  -sSTACK_SIZE=512KB -Wl,--stack-first -Wl,-mllvm=-enable-merge-functions
  -Wl,--wrap=utf8proc_decompose_char,--wrap=utf8proc_get_property,--wrap=utf8proc_reencode)
foreach(option IN LISTS inlining)
  target_link_options(linked PRIVATE -Wl,-mllvm=${option})
endforeach()

set(rank ${CMAKE_CURRENT_SOURCE_DIR}/tools/rank.ts)
find_program(WASM_OPT wasm-opt HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin REQUIRED)
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
             reference-types sign-ext)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(OUTPUT diorama.wasm DEPENDS linked folding_checked ${rank}
  COMMAND ${WASM_OPT} linked.wasm -o small.wasm ${features} --strip-debug --low-memory-unused
          --one-caller-inline-max-function-size=30 --always-inline-max-function-size=4 -Oz
          --reorder-functions
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.bin/tsx ${rank} small.wasm ranked.wasm
  COMMAND ${WASM_OPT} ranked.wasm -o diorama.wasm ${features} --reorder-functions-by-name
          --strip-debug --strip-producers --strip-target-features VERBATIM)
add_custom_target(module ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/diorama.wasm)

include(../../cmake/Licences.cmake)
set(licences ${CMAKE_CURRENT_BINARY_DIR}/licences)
diorama_collect_licences(${licences})
diorama_copy_licence(${licences} emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
diorama_copy_licence(${licences} musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
foreach(part compiler-rt libcxx libcxxabi libunwind)
  diorama_copy_licence(${licences} llvm-${part} ${EMSCRIPTEN_ROOT_PATH}/system/lib/${part}/LICENSE*)
endforeach()
