# What the wheel has besides the package's own source: the generated modules and the library.
# scikit-build-core configures this, as pyproject.toml at the root tells it to.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)

file(GLOB inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/diorama/c/*.h generator/*.py)
set(modules __init__.py _api.py c.py)
list(TRANSFORM modules PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_custom_command(OUTPUT ${modules} DEPENDS ${inputs} ../c_api.py ../c_shapes.py VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/bindings
          ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generator ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(diorama_python DEPENDS ${modules})
add_dependencies(diorama_python diorama_shared)

install(FILES ${modules} DESTINATION diorama COMPONENT python)
# One file under a fixed name, since a wheel can hold no links.
install(PROGRAMS $<TARGET_FILE:diorama_shared> DESTINATION diorama/lib COMPONENT python
        RENAME libdiorama${CMAKE_SHARED_LIBRARY_SUFFIX})

# The libraries that it was linked to go beside it, but for those that any Python's system has.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set_target_properties(diorama_shared PROPERTIES BUILD_RPATH $ORIGIN)
  install(CODE [[
    file(GET_RUNTIME_DEPENDENCIES LIBRARIES $<TARGET_FILE:diorama_shared>
         RESOLVED_DEPENDENCIES_VAR libraries
         PRE_INCLUDE_REGEXES "^lib(fmt|utf8proc|pugixml)" PRE_EXCLUDE_REGEXES ".")
    foreach(library IN LISTS libraries)
      get_filename_component(soname ${library} NAME)
      file(REAL_PATH ${library} content)
      file(INSTALL ${content} DESTINATION ${CMAKE_INSTALL_PREFIX}/diorama/lib RENAME ${soname})
    endforeach()
  ]] COMPONENT python)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Licences.cmake)
diorama_collect_licences(${CMAKE_CURRENT_BINARY_DIR}/licences)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/licences DESTINATION diorama COMPONENT python)
