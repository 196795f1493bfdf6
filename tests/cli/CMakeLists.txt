# Runs the program, and checks its exit status and that what it prints matches a pattern.
function(diorama_program_test name status pattern)
  set(program ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:diorama_program>)
  add_test(NAME program.${name}
           COMMAND ${CMAKE_COMMAND} -DSTATUS=${status} "-DPATTERN=${pattern}"
                   "-DCOMMAND=${program};${ARGN}"
                   -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect.cmake)
endfunction()

set(fixtures ${PROJECT_SOURCE_DIR}/fixtures)
diorama_program_test(version 0 "^diorama ${PROJECT_VERSION}" --version)
diorama_program_test(help 0 "exec.*inspect.*migrate" --help)
diorama_program_test(usage 2 "FILE is required" inspect)
diorama_program_test(missing_file 1 "diorama: cannot read nowhere.json" exec nowhere.json)
diorama_program_test(inspect 0 "Loft \\(r02\\): room\n  yourself \\(a01\\)" inspect
                     ${fixtures}/save-1.json)
diorama_program_test(inspect_json 0 "\"format\": \"save\".*\"location\":\"r02\"" inspect --json
                     ${fixtures}/save-1.json)
diorama_program_test(migrate 0 " -> r01\n.*wrote migrated.json" migrate
                     ${fixtures}/sharpee/g0-tide-mill.json -o migrated.json --force)
diorama_program_test(utf8_path 0 "wrote Åsa-灯台-🕯.json" migrate ${fixtures}/save-1.json
                     -o Åsa-灯台-🕯.json --force)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/hosted.json [=[
{"diorama": 1, "player": "you", "host_rules": true, "goal": [{"variable": "won", "equals": true}],
 "state": {"won": false}, "entities": [{"key": "you", "traits": {"actor": {}}}]}
]=])
diorama_program_test(explore_host_rules 1 "\"complete\": false.*\"winnable\": null" explore --json
                     hosted.json)
diorama_program_test(explore_level 1 "won in 5 moves.*Dead end" explore
                     ${PROJECT_SOURCE_DIR}/examples/levels/rink.world.json)

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/controls.json
     [=[{"diorama": 1, "entities": [{"name": "a\u001bb\u009bc\u00a9"}]}]=] "\n")
diorama_program_test(controls 0 "a.x1bb.x9bc" inspect controls.json)

set(stories ${PROJECT_SOURCE_DIR}/examples/story)
diorama_program_test(map 0 "^<svg .*>Foyer" map ${stories}/cloak.world.json)
diorama_program_test(map_json 0 "^{\"box\".*\"dark\":true" map --json ${stories}/cloak.world.json)
diorama_program_test(diff_same 0 "^$" diff ${fixtures}/save-1.json ${fixtures}/save-1.json)
diorama_program_test(diff 1 "the title changed" diff ${stories}/cloak.world.json
                     ${stories}/fog-bell.world.json)
diorama_program_test(diff_json 1 "^{\"differences\": ?\\[.*\\]}" diff --json ${stories}/cloak.world.json
                     ${stories}/fog-bell.world.json)
diorama_program_test(keys 0 "\"key\": \"coin#2\", \"name\": \"coin\"" keys ${fixtures}/manor.world.json)
diorama_program_test(check 1 "manor.world.json:.*: warning: Cellar: .*\n  fix: .*0 errors" check
                     ${fixtures}/manor.world.json)
diorama_program_test(check_json 1 "\"code\": \"unreachable\".*\"name\": \"Cellar\"" check --json
                     ${fixtures}/manor.world.json)
diorama_program_test(render 0 "#@B...#\n.*turn 0, score 0, playing" render
                     ${PROJECT_SOURCE_DIR}/examples/levels/cellar.world.json)
diorama_program_test(render_json 0 "\"height\": 6.*\"thing\": \"wall\"" render --json
                     ${PROJECT_SOURCE_DIR}/examples/levels/cellar.world.json)
configure_file(${PROJECT_SOURCE_DIR}/examples/levels/cellar.world.json input.json COPYONLY)
foreach(command keys map migrate render schema)
  diorama_program_test(${command}_over_input 1 "is the file that was read" ${command} input.json
                       -o input.json --force)
endforeach()
diorama_program_test(render_no_level 1 "has no level" render ${fixtures}/manor.world.json)
diorama_program_test(migrate_json 0 "\"new_ids\": {.*\"r01\".*\"repairs\"" migrate --json
                     ${fixtures}/sharpee/g0-tide-mill.json -o migrated-too.json --force)
diorama_program_test(test_json 0 "\"passed\": true.*progress-1.json" test --json
                     ${fixtures}/manor.world.json ${fixtures}/progress-1.json)
foreach(edition 1 2)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/bell-${edition}.json
       "{\"diorama\": 1, \"story\": \"bell\", \"player\": \"you\", \"goal\": [{\"entity\": \"bell\", \"in\": \"you\"}],
         \"rules\": [{\"id\": \"ring\", \"after\": \"take\", \"say\": \"Ring ${edition}.\"}],
         \"entities\": [{\"name\": \"Hall\", \"traits\": {\"room\": {}},
                       \"contents\": [{\"key\": \"you\", \"traits\": {\"actor\": {}}}, {\"name\": \"bell\"}]}]}")
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/bell.txt "take(you, bell)\nexpect said \"Ring 1\"\n")
diorama_program_test(test_old_walkthrough 0 "old edition only.*On the new edition: bell.txt:2" test
                     bell-2.json bell.txt --from bell-1.json)
diorama_program_test(test_old_walkthrough_strict 1 "FAIL bell.txt" test bell-2.json bell.txt --from
                     bell-1.json --strict)
diorama_program_test(new_over_a_file 1 "is there already" new CTestTestfile.cmake)
diorama_program_test(schema 0 "\"prize\": {" schema ${stories}/fog-bell.world.json)
if(DIORAMA_WITH_PUGIXML)
  set(map ${fixtures}/lighthouse.trizbort)
  diorama_program_test(import 0 "trizbort:[0-9]+:5: .*loose end.*5 rooms" import ${map} -o map.json
                       --force)
  diorama_program_test(import_strict 1 "\"unused_line\"" import ${map} --strict --json -o strict.json
                       --force)
endif()

add_test(NAME program.output
         COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:diorama_program>"
                 -DPROJECT=${PROJECT_SOURCE_DIR} -DIMPORTS=${DIORAMA_WITH_PUGIXML}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/output.cmake)

add_test(NAME tutorial
         COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:diorama_program>
                 -DTUTORIAL=${PROJECT_SOURCE_DIR}/docs/tutorial.md
                 -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/tutorial
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.cmake)

if(DIORAMA_WITH_SQLITE)
  set(program ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:diorama_program>)
  add_test(NAME program.store COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${program}"
                                      -P ${CMAKE_CURRENT_SOURCE_DIR}/store.cmake)
endif()
