# The protocol of `diorama exec`, apart from the program so that tests can drive it.
add_library(diorama_exec STATIC)
diorama_sources(diorama_exec exec 0)
target_include_directories(diorama_exec PUBLIC exec/include)
target_link_libraries(diorama_exec PUBLIC diorama_static diorama_support
                      diorama_json_headers diorama_formats_headers diorama_core_headers
                      diorama_fiction_headers)

add_executable(diorama_program)
diorama_sources(diorama_program commands 0)
set_target_properties(diorama_program PROPERTIES OUTPUT_NAME diorama)
target_link_libraries(diorama_program PRIVATE diorama_exec CLI11::CLI11)
target_compile_definitions(diorama_program PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
# Optimising CLI11 is slow. But the linker keeps this program's copy of any inline function that the
# library shares, so with -O0 the library itself would slow down.
if(NOT MSVC)
  target_compile_options(diorama_program PRIVATE -O1)
endif()
