# The Fog Bell is built in, so that the program runs from any folder.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fog-bell.world.json)
file(READ fog-bell.world.json bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
set(built_in ${CMAKE_CURRENT_BINARY_DIR}/play_story.c)
file(CONFIGURE OUTPUT ${built_in} CONTENT "const unsigned char built_in_story[] = {${bytes}0};\n")

file(GLOB engine CONFIGURE_DEPENDS *.c)
add_executable(play ${engine} ${built_in})
diorama_configure(play)
target_link_libraries(play PRIVATE diorama::diorama)
