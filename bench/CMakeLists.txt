diorama_require(benchmark benchmark::benchmark google/benchmark v1.7.1 BENCHMARK_ENABLE_TESTING=OFF)
diorama_require(EnTT EnTT::EnTT skypjack/entt v3.16.0)

add_executable(diorama_bench)
diorama_sources(diorama_bench . 4)
# The shared library comes first, so that the C API is timed through it.
target_link_libraries(diorama_bench PRIVATE diorama_shared diorama_static diorama_support
                      diorama_json_headers scott_games benchmark::benchmark EnTT::EnTT ZLIB::ZLIB)
target_compile_definitions(diorama_bench PRIVATE DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(diorama_bench PROPERTIES EXCLUDE_FROM_ALL ON)
