add_executable(tour tour.c)
diorama_configure(tour)
target_link_libraries(tour PRIVATE diorama::diorama)

add_subdirectory(first)
add_subdirectory(story)
add_subdirectory(scott)

add_executable(candle_pack candle_pack.c)
diorama_configure(candle_pack)
target_link_libraries(candle_pack PRIVATE diorama::diorama)

add_executable(host_rules host_rules.c)
diorama_configure(host_rules)
target_link_libraries(host_rules PRIVATE diorama::diorama)

add_executable(four_zones four_zones.cpp)
diorama_configure(four_zones)
target_link_libraries(four_zones PRIVATE diorama::static Threads::Threads)

add_executable(editor editor.c)
diorama_configure(editor)
target_link_libraries(editor PRIVATE diorama::diorama)

# consumers/ is a project of its own. This gives its sources our warnings and linters.
add_library(consumers OBJECT consumers/hang_up.c consumers/hang_up.cpp)
diorama_configure(consumers)
target_link_libraries(consumers PRIVATE diorama_headers)
