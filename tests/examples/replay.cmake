# Types the commands of TRANSCRIPT into PROGRAM, which plays STORY in an empty FOLDER, and expects
# the rest of it back. Any FILES are copied into the folder first.
cmake_minimum_required(VERSION 3.22)

file(READ ${TRANSCRIPT} transcript)
string(REGEX MATCHALL "\n> [^\n]*" prompts "${transcript}")
list(TRANSFORM prompts REPLACE "^\n> " "")
list(JOIN prompts "\n" commands)
# What is typed is not echoed.
string(REGEX REPLACE "\n> [^\n]*\n" "\n> " expected "${transcript}")

file(REMOVE_RECURSE ${FOLDER})
file(WRITE ${FOLDER}/commands "${commands}\n")
file(COPY ${FILES} DESTINATION ${FOLDER})
execute_process(COMMAND ${PROGRAM} ${STORY} WORKING_DIRECTORY ${FOLDER}
                INPUT_FILE ${FOLDER}/commands OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(NOT output STREQUAL expected)
  file(WRITE ${FOLDER}/expected "${expected}")
  file(WRITE ${FOLDER}/output "${output}")
  message(FATAL_ERROR "the session differs: diff ${FOLDER}/expected ${FOLDER}/output")
endif()
