# Links each layer with only those beneath it, so that a call upwards stops the build.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR DIORAMA_SANITIZE)
  return()
endif()

get_property(layers GLOBAL PROPERTY DIORAMA_LAYERS)
foreach(layer IN LISTS layers)
  get_target_property(beneath ${layer} DIORAMA_BENEATH)
  add_library(${layer}_alone MODULE)
  target_link_libraries(${layer}_alone PRIVATE ${beneath} Threads::Threads)
  target_link_options(${layer}_alone PRIVATE LINKER:--no-undefined)
  set_target_properties(${layer}_alone PROPERTIES
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
