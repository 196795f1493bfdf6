# Each public header compiles after the macros of Qt and of windows.h.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
     ${PROJECT_SOURCE_DIR}/include/*.hpp)
list(REMOVE_ITEM headers diorama/catch2.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT every_header.hpp CONTENT "@includes@" @ONLY)

add_executable(test_headers macros_test.cpp)
diorama_configure(test_headers)
target_include_directories(test_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_headers PRIVATE diorama_static nlohmann_json::nlohmann_json)
add_test(NAME headers COMMAND test_headers)
