# A library, so that the benchmark and the tests can convert games too.
add_library(scott_games STATIC)
diorama_sources(scott_games games 0)
target_include_directories(scott_games PUBLIC games)
target_link_libraries(scott_games PUBLIC diorama::static fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

add_executable(scott main.cpp)
diorama_configure(scott)
target_link_libraries(scott PRIVATE scott_games)
