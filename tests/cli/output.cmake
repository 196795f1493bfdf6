# What `-o` does to a file that is there.
# cmake -DPROGRAM=<program> -DPROJECT=<folder> -DIMPORTS=<bool> -P output.cmake
cmake_minimum_required(VERSION 3.22)

# Runs a command whose output holds `before`, and checks its status and whether that was replaced.
function(expect outcome before)
  file(WRITE output.txt "${before}")
  execute_process(COMMAND ${PROGRAM} ${ARGN} -o output.txt RESULT_VARIABLE status OUTPUT_QUIET
                  ERROR_VARIABLE error)
  file(READ output.txt after)
  if(status EQUAL 1 AND after STREQUAL before AND error MATCHES "is there already.*--force")
    set(found refused)
  elseif(status EQUAL 0 AND after STREQUAL before)
    set(found same)
  elseif(status EQUAL 0)
    set(found replaced)
  endif()
  if(NOT found STREQUAL outcome)
    message(FATAL_ERROR "${ARGN}: expected ${outcome}, but got ${found} ${status} ${error}")
  endif()
  set(product "${after}" PARENT_SCOPE)
endfunction()

set(cellar ${PROJECT}/examples/levels/cellar.world.json)
set(manor ${PROJECT}/fixtures/manor.world.json)
file(READ ${manor} story)

function(expect_care)
  expect(refused "${story}" ${ARGN})
  expect(replaced "${story}" ${ARGN} --force)
  expect(replaced "" ${ARGN})
  expect(same "${product}" ${ARGN})
  set(product "${product}" PARENT_SCOPE)
endfunction()

if(IMPORTS)
  expect_care(import ${PROJECT}/fixtures/lighthouse.trizbort)
  expect(refused "${product} // edited" import ${PROJECT}/fixtures/lighthouse.trizbort)
endif()
expect_care(migrate ${cellar})
expect(refused "${product}" migrate ${manor})

expect_care(map ${cellar})
expect(replaced "${product}" map ${manor})
expect_care(render ${cellar})
expect(replaced "${product}" render ${PROJECT}/examples/levels/rink.world.json)
expect(refused "${product}" schema ${manor})
expect_care(schema ${cellar})
expect(replaced "${product}" schema ${manor})
