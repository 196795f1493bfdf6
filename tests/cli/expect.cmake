# cmake -DCOMMAND=<program>;<argument>... -DSTATUS=<number> -DPATTERN=<regex> -P expect.cmake
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status OUTPUT_VARIABLE output
                ERROR_VARIABLE output)
if(NOT status STREQUAL STATUS OR NOT output MATCHES "${PATTERN}")
  message(FATAL_ERROR "expected status ${STATUS} and ${PATTERN}, but got ${status} and:\n${output}")
endif()
