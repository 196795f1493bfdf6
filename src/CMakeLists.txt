add_library(diorama_headers INTERFACE)
target_include_directories(diorama_headers INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(diorama_headers INTERFACE cxx_std_20)
target_link_libraries(diorama_headers INTERFACE tl::expected)

# What every layer may use besides the public headers.
add_library(diorama_support INTERFACE)
target_include_directories(diorama_support INTERFACE support)
target_link_libraries(diorama_support INTERFACE diorama_headers fmt::fmt)

# The JSON reader and writer, for the layers above `persist`.
add_library(diorama_json INTERFACE)
target_include_directories(diorama_json INTERFACE persist)

# The C++ API and, from capi/, the C API. The shared library is built on it.
add_library(diorama_static STATIC)
add_library(diorama::static ALIAS diorama_static)
# With MSVC, diorama.lib is the DLL's import library.
set_target_properties(diorama_static PROPERTIES
                      OUTPUT_NAME $<IF:$<BOOL:${MSVC}>,diorama_static,diorama>)
# cmake/Install.cmake says what the installed library links to.
target_link_libraries(diorama_static PUBLIC $<BUILD_INTERFACE:diorama_headers>
                      PRIVATE Threads::Threads)

# A layer sees the public headers, `support`, its own folder and the libraries named here. None is
# given the core's folder, so a pack of ours can do only what a third party's can.
function(diorama_layer name batch)
  add_library(diorama_${name} OBJECT)
  diorama_sources(diorama_${name} ${name} ${batch})
  target_link_libraries(diorama_${name} PRIVATE diorama_support ${ARGN})
  target_link_libraries(diorama_static PRIVATE $<BUILD_INTERFACE:diorama_${name}>)
endfunction()

# The core is one unit, so that its hot paths inline across files.
diorama_layer(core 0 utf8proc)

diorama_layer(persist 8 utf8proc)

# GCC caps how much inlining may grow a unit, and these would use that up before their hot paths.
foreach(layer core persist)
  target_compile_options(diorama_${layer} PRIVATE
                         $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
endforeach()

if(WIN32)
  # The macros of windows.h must not reach other files.
  set_source_files_properties(persist/platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

diorama_layer(fiction 8)

# One unit, so that a turn inlines across its systems.
diorama_layer(grid 0)

diorama_layer(systems 8)

diorama_layer(mud 0)

diorama_layer(zones 8 diorama_json)

diorama_layer(open 8 diorama_json)
if(DIORAMA_WITH_ZLIB)
  target_link_libraries(diorama_open PRIVATE ZLIB::ZLIB)
  target_compile_definitions(diorama_open PRIVATE DIORAMA_WITH_ZLIB)
endif()
if(DIORAMA_WITH_PUGIXML)
  target_link_libraries(diorama_open PRIVATE pugixml::pugixml)
  target_compile_definitions(diorama_open PRIVATE DIORAMA_WITH_PUGIXML)
endif()

diorama_layer(store 8 diorama_json)
if(DIORAMA_WITH_SQLITE)
  target_link_libraries(diorama_store PRIVATE ${DIORAMA_SQLITE_TARGET})
  target_compile_definitions(diorama_store PRIVATE DIORAMA_WITH_SQLITE)
endif()

diorama_layer(diff 8 diorama_json)

diorama_layer(authoring 0 diorama_json)
target_include_directories(diorama_authoring PRIVATE open explore fiction)

diorama_layer(testing 8)

diorama_layer(explore 0 diorama_json)

diorama_layer(tools 0 diorama_json)
target_include_directories(diorama_tools PRIVATE open diff)
