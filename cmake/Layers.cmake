# diorama_layer(<folder> [USES <layer>...] [LIBRARIES <target>...] [OPTIONAL <PART>=<target>])
#
# A layer is named for its folder. It can include the public headers, support/, its own files, and
# the folder include/ of each layer that it uses. Those must come before it, so there are no loops.
# The public headers would still let it call any layer, which tests/layers forbids at link time.
#
# With DIORAMA_WITH_<PART> on, it is given that target, and that macro.
function(diorama_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" OPTIONAL "USES;LIBRARIES")
  cmake_path(GET folder FILENAME name)
  set(target diorama_${name})
  add_library(${target}_headers INTERFACE)
  target_include_directories(${target}_headers INTERFACE ${folder}/include)

  # One unit for each layer, so that its hot paths inline across files.
  add_library(${target} OBJECT)
  diorama_sources(${target} ${folder} 0)
  target_include_directories(${target} PRIVATE ${folder})
  target_link_libraries(${target} PRIVATE diorama_support ${target}_headers)
  target_link_libraries(diorama_static PRIVATE $<BUILD_INTERFACE:${target}>)

  if(layer_OPTIONAL MATCHES "(.+)=(.+)")
    if(DIORAMA_WITH_${CMAKE_MATCH_1})
      target_compile_definitions(${target} PRIVATE DIORAMA_WITH_${CMAKE_MATCH_1})
      list(APPEND layer_LIBRARIES ${CMAKE_MATCH_2})
    endif()
  endif()
  target_link_libraries(${target} PRIVATE ${layer_LIBRARIES})

  set(beneath "")
  foreach(used IN LISTS layer_USES)
    get_target_property(further diorama_${used} DIORAMA_BENEATH)
    list(APPEND beneath ${further})
    target_link_libraries(${target} PRIVATE diorama_${used}_headers)
  endforeach()
  list(APPEND beneath ${target})
  list(REMOVE_DUPLICATES beneath)
  set_target_properties(${target} PROPERTIES DIORAMA_BENEATH "${beneath}")
  set_property(GLOBAL APPEND PROPERTY DIORAMA_LAYERS ${target})
endfunction()
