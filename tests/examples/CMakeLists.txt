# Each PROGRAM-NAME.txt is a session with that example program, with the commands after `> `.
if(NOT TARGET play)
  return()
endif()
file(GLOB transcripts CONFIGURE_DEPENDS *-*.txt)
foreach(transcript IN LISTS transcripts)
  cmake_path(GET transcript STEM name)
  string(REGEX MATCH "^[^-]*" program ${name})
  add_test(NAME story_${name}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DTRANSCRIPT=${transcript}
                   -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${name}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/replay.cmake)
endforeach()

add_test(NAME story_cloak-explore COMMAND cloak --explore)
set_tests_properties(story_cloak-explore PROPERTIES PASS_REGULAR_EXPRESSION
                     "can be won in 6 moves.*expect won\n# Dead end: \"go [a-z]+ from Bar\"")

add_test(NAME editor COMMAND editor ${PROJECT_SOURCE_DIR}/examples/story/cloak.world.json Foyer
                             edited.world.json)
set_tests_properties(editor PROPERTIES
  PASS_REGULAR_EXPRESSION "Attic: no exits lead here.*0 to put right.*- Gallery")

set(transfers 100000)
if(DIORAMA_SANITIZE)
  set(transfers 2000)
endif()
add_test(NAME four_zones COMMAND four_zones ${transfers})
set_tests_properties(four_zones PROPERTIES LABELS threads)
add_test(NAME candle_pack COMMAND candle_pack)

add_test(NAME story_thaw-walkthroughs
         COMMAND diorama_program test thaw.world.json thaw.win.txt thaw.lose.txt
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples/story)
