# utf8proc's tables would be a tenth of the npm package, and the library only folds names with them.
# This does that one thing from tables a sixth of the size, which are drawn from utf8proc itself.

add_executable(folding_distil distil.cpp)
add_custom_command(OUTPUT folding_tables.hpp VERBATIM
                   COMMAND folding_distil ${CMAKE_CURRENT_BINARY_DIR}/folding_tables.hpp)

add_library(folding OBJECT folding.cpp ${CMAKE_CURRENT_BINARY_DIR}/folding_tables.hpp)
target_include_directories(folding PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(folding_check check.cpp)
target_link_libraries(folding_check PRIVATE folding)

foreach(target folding_distil folding folding_check)
  diorama_configure(${target})
  target_link_libraries(${target} PRIVATE utf8proc)
endforeach()
