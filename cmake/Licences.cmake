# For the packages that carry the library's dependencies, and so must carry their licences.

# diorama_copy_licence(<folder> <name> <pattern>...): the files that the first pattern to match
# finds become <folder>/<name>.txt.
function(diorama_copy_licence folder name)
  foreach(pattern IN LISTS ARGN)
    file(GLOB found LIST_DIRECTORIES false ${pattern})
    if(found)
      execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${found} OUTPUT_FILE ${folder}/${name}.txt
                      COMMAND_ERROR_IS_FATAL ANY)
      # Debian's files only point to this one.
      set(cc0 /usr/share/common-licenses/CC0-1.0)
      file(STRINGS ${folder}/${name}.txt pointers REGEX ${cc0})
      if(pointers AND EXISTS ${cc0})
        file(READ ${cc0} text)
        file(APPEND ${folder}/${name}.txt "\n${text}")
      endif()
      return()
    endif()
  endforeach()
  # Someone who only builds for their own use has no need of it. The packages' tests do fail.
  message(WARNING "The licence of ${name} was not found. Add it before you publish this package.")
endfunction()

# Takes it from the dependency's source, or else from where its package is installed.
function(diorama_dependency_licence folder name source debian_package)
  set(patterns "")
  if(source)
    list(APPEND patterns ${source}/LICENSE* ${source}/COPYING*)
  endif()
  foreach(prefix IN LISTS CMAKE_PREFIX_PATH CMAKE_SYSTEM_PREFIX_PATH ITEMS /usr)
    list(APPEND patterns ${prefix}/share/doc/${debian_package}/copyright
         ${prefix}/share/licenses/${name}/* ${prefix}/opt/${name}/LICENSE*
         ${prefix}/opt/${name}/COPYING* ${prefix}/share/${name}/copyright)
  endforeach()
  diorama_copy_licence(${folder} ${name} ${patterns})
endfunction()

# Makes `folder` anew, with the licence of each dependency that is compiled in or goes beside it.
function(diorama_collect_licences folder)
  file(REMOVE_RECURSE ${folder})
  file(MAKE_DIRECTORY ${folder})
  foreach(package fmt tl-expected utf8proc nlohmann_json utf8cpp pugixml ZLIB CLI11)
    FetchContent_GetProperties(${package} SOURCE_DIR ${package}_source)
  endforeach()
  diorama_dependency_licence(${folder} fmt "${fmt_source}" libfmt-dev)
  diorama_dependency_licence(${folder} tl-expected "${tl-expected_source}" libexpected-dev)
  diorama_dependency_licence(${folder} utf8proc "${utf8proc_source}" libutf8proc-dev)
  diorama_dependency_licence(${folder} nlohmann-json "${nlohmann_json_source}" nlohmann-json3-dev)
  diorama_dependency_licence(${folder} utfcpp "${utf8cpp_source}" libutfcpp-dev)
  if(DIORAMA_WITH_PUGIXML)
    diorama_dependency_licence(${folder} pugixml "${pugixml_source}" libpugixml-dev)
  endif()
  if(DIORAMA_BUILD_PROGRAM)
    diorama_dependency_licence(${folder} CLI11 "${CLI11_source}" libcli11-dev)
  endif()
  if(MINGW)
    # Its runtime and winpthreads are linked statically.
    diorama_dependency_licence(${folder} mingw-w64 "" mingw-w64-common)
  endif()
  # The system's zlib stays the system's.
  if(ZLIB_source)
    diorama_dependency_licence(${folder} zlib "${ZLIB_source}" zlib1g-dev)
  endif()
endfunction()
