# The end of exec's input closes its store, which keeps the moves that were not flushed.
file(REMOVE kept.db)
file(WRITE first.jsonl [=[["create_store", "kept.db"]]=] "\n" [=[["create", "lamp", "item"]]=] "\n")
file(WRITE second.jsonl [=[["open_store", "kept.db"]]=] "\n" [=[["id", "lamp"]]=] "\n")
foreach(requests first second)
  execute_process(COMMAND ${PROGRAM} exec INPUT_FILE ${requests}.jsonl OUTPUT_VARIABLE replies
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(NOT replies MATCHES "\"ok\":\"i01\"")
  message(FATAL_ERROR "the lamp was lost: ${replies}")
endif()
