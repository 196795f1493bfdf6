# Each STORY-NAME.txt is a session with `play`, with the commands after `> `. The story is
# STORY.world.json, here or in examples/story; without one, it is the story that is built in.
if(NOT TARGET play)
  return()
endif()
set(stories ${PROJECT_SOURCE_DIR}/examples/story)
file(GLOB transcripts CONFIGURE_DEPENDS *-*.txt)
foreach(transcript IN LISTS transcripts)
  cmake_path(GET transcript STEM name)
  string(REGEX MATCH "^[^-]*" story ${name})
  file(GLOB story ${story}.world.json ${stories}/${story}.world.json)
  add_test(NAME story_${name}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:play> -DSTORY=${story}
                   -DTRANSCRIPT=${transcript}
                   -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${name}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/replay.cmake)
endforeach()

add_test(NAME story_thaw-walkthroughs WORKING_DIRECTORY ${stories}
         COMMAND diorama_program test thaw.world.json thaw.win.txt thaw.lose.txt)

add_test(NAME story_cloak-explore COMMAND diorama_program explore ${stories}/cloak.world.json)
set_tests_properties(story_cloak-explore PROPERTIES PASS_REGULAR_EXPRESSION
                     "can be won in 6 moves.*expect won\n# Dead end: \"go [a-z]+ from Bar\"")

set(first ${PROJECT_SOURCE_DIR}/examples/first)
foreach(program first_c first_cpp)
  add_test(NAME ${program}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}>
                   -DFILES=${first}/orchard.world.json -DTRANSCRIPT=${first}/session.txt
                   -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${program}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/replay.cmake)
endforeach()

add_test(NAME host_rules COMMAND host_rules)
set_tests_properties(host_rules PROPERTIES PASS_REGULAR_EXPRESSION
  "shout.you. emases.*breath: You run out of breath.\necho: olleh\necho: sesame\nsesame: The rock")

add_test(NAME editor COMMAND editor ${stories}/fog-bell.world.json Yard edited.world.json)
set_tests_properties(editor PROPERTIES
  PASS_REGULAR_EXPRESSION "Attic: no exits lead here.*0 to put right.*- Gallery")

set(transfers 100000)
if(DIORAMA_SANITIZE)
  set(transfers 2000)
endif()
add_test(NAME four_zones COMMAND four_zones ${transfers})
set_tests_properties(four_zones PROPERTIES LABELS threads)
add_test(NAME candle_pack COMMAND candle_pack)
