# The layers, lowest first. docs/architecture.md says what each is for.

add_library(diorama_headers INTERFACE)
target_include_directories(diorama_headers INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(diorama_headers INTERFACE cxx_std_20)
target_link_libraries(diorama_headers INTERFACE tl::expected)

# What every layer may use besides the public headers.
add_library(diorama_support INTERFACE)
target_include_directories(diorama_support INTERFACE support)
target_link_libraries(diorama_support INTERFACE diorama_headers fmt::fmt)

# The C++ API and, from capi/, the C API. The shared library is built on it.
add_library(diorama_static STATIC)
add_library(diorama::static ALIAS diorama_static)
# With MSVC, diorama.lib is the DLL's import library.
set_target_properties(diorama_static PROPERTIES
                      OUTPUT_NAME $<IF:$<BOOL:${MSVC}>,diorama_static,diorama>)
# cmake/Install.cmake says what the installed library links to.
target_link_libraries(diorama_static PUBLIC $<BUILD_INTERFACE:diorama_headers>
                      PRIVATE Threads::Threads)

include(${PROJECT_SOURCE_DIR}/cmake/Layers.cmake)

diorama_layer(core LIBRARIES utf8proc)
diorama_layer(io USES core LIBRARIES utf8cpp::utf8cpp)
diorama_layer(json USES core io LIBRARIES nlohmann_json::nlohmann_json)
# Its document.hpp includes io/lines.hpp.
target_link_libraries(diorama_json_headers INTERFACE diorama_io_headers)
diorama_layer(formats USES core io json)
diorama_layer(systems USES core)

diorama_layer(packs/fiction USES core systems)
diorama_layer(packs/mud USES core systems fiction)
diorama_layer(packs/grid USES core formats fiction)
diorama_layer(packs/catalog USES core systems fiction mud grid)

diorama_layer(editions USES core io json formats systems fiction grid catalog)
diorama_layer(zones USES core io json formats catalog)
diorama_layer(diff USES core io json formats)
diorama_layer(import/sharpee USES core io json fiction OPTIONAL ZLIB=ZLIB::ZLIB)
diorama_layer(open USES core io json formats catalog sharpee)

diorama_layer(import/trizbort USES core io json fiction open OPTIONAL PUGIXML=pugixml::pugixml)
diorama_layer(store USES core io json formats open OPTIONAL SQLITE=${DIORAMA_SQLITE_TARGET})
diorama_layer(testing USES core fiction open)
diorama_layer(outlook USES core systems fiction)
diorama_layer(explore USES core io json formats systems fiction grid editions outlook)
diorama_layer(map USES core json fiction)
diorama_layer(scaffold USES core io json formats fiction catalog)
diorama_layer(check USES core io json formats fiction open outlook)
diorama_layer(document USES core io json formats fiction open check)

# GCC's budget for inlining runs out in such large units, before it reaches the hot paths.
foreach(layer core fiction outlook explore)
  target_compile_options(diorama_${layer} PRIVATE
                         $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
endforeach()

if(WIN32)
  # The macros of windows.h must not reach other files.
  set_source_files_properties(io/platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
