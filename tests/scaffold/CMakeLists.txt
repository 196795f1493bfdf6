find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_Interpreter_FOUND OR NOT DIORAMA_BUILD_PROGRAM OR CMAKE_CROSSCOMPILING)
  return()
endif()
add_test(NAME scaffold_validator
         COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/validate_schema.py
                 $<TARGET_FILE:diorama_program> ${PROJECT_SOURCE_DIR}/docs)
set_tests_properties(scaffold_validator PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: there is no")
