# The install rules, in three components: `runtime`, `development` and `program`. Every installed
# file finds the others by relative paths, so the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
set(bundled_headers ${CMAKE_INSTALL_INCLUDEDIR}/diorama/bundled)

# What a user of the static library needs besides: CMake's packages, flags, and Debian's packages.
set(static_packages Threads)
set(static_cflags "")
set(static_libs "")
set(static_debian_packages "")

# A dependency from the system is asked of the user's system too. One that was fetched is nowhere
# to be had, so it goes into the static library.
macro(diorama_static_needs package target library debian_package)
  get_target_property(fetched ${target} DIORAMA_FETCHED_TO)
  get_target_property(kind ${target} TYPE)
  if(NOT fetched)
    list(APPEND static_packages ${package})
    list(APPEND static_debian_packages ${debian_package})
    if("${library}" STREQUAL "")
      target_link_libraries(diorama_static INTERFACE $<INSTALL_INTERFACE:${target}>)
    else()
      set(linked ${target})
      if("${package}" STREQUAL "SQLite3")
        # The user's CMake may know it by the other name.
        set(linked $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)
      endif()
      target_link_libraries(diorama_static INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:${linked}>>)
      string(APPEND static_libs " -l${library}")
    endif()
  elseif(kind STREQUAL "STATIC_LIBRARY")
    target_sources(diorama_static PRIVATE $<TARGET_OBJECTS:${target}>)
  endif()
endmacro()

diorama_static_needs(tl-expected tl::expected "" libexpected-dev)
diorama_static_needs(fmt fmt::fmt fmt libfmt-dev)
diorama_static_needs(utf8proc utf8proc utf8proc libutf8proc-dev)
if(DIORAMA_WITH_ZLIB)
  diorama_static_needs(ZLIB ZLIB::ZLIB z zlib1g-dev)
endif()
if(DIORAMA_WITH_PUGIXML)
  set(pugixml_target pugixml::pugixml)
  if(TARGET pugixml-static)
    # Its own build hides the library behind an interface.
    get_target_property(fetched pugixml::pugixml DIORAMA_FETCHED_TO)
    set_target_properties(pugixml-static PROPERTIES DIORAMA_FETCHED_TO ${fetched})
    set(pugixml_target pugixml-static)
  endif()
  diorama_static_needs(pugixml ${pugixml_target} pugixml libpugixml-dev)
endif()
if(DIORAMA_WITH_SQLITE)
  diorama_static_needs(SQLite3 ${DIORAMA_SQLITE_TARGET} sqlite3 libsqlite3-dev)
endif()

# The C++ headers include tl::expected's, so a fetched one is installed with them.
get_target_property(fetched tl::expected DIORAMA_FETCHED_TO)
if(fetched)
  install(DIRECTORY ${fetched}/include/tl DESTINATION ${bundled_headers} COMPONENT development)
  target_include_directories(diorama_static INTERFACE $<INSTALL_INTERFACE:${bundled_headers}>)
  set(static_cflags " -I\${includedir}/diorama/bundled")
endif()
target_compile_features(diorama_static INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)

set_target_properties(diorama_shared PROPERTIES EXPORT_NAME diorama)
set_target_properties(diorama_static PROPERTIES EXPORT_NAME static)
install(TARGETS diorama_shared EXPORT diorama-shared
        RUNTIME COMPONENT runtime
        LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
        ARCHIVE COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS diorama_static EXPORT diorama-static
        ARCHIVE COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/diorama TYPE INCLUDE COMPONENT development)
if(DIORAMA_BUILD_PROGRAM)
  install(TARGETS diorama_program RUNTIME COMPONENT program)
endif()
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT development)
install(DIRECTORY docs TYPE DOC COMPONENT development)

# The binaries contain code of their dependencies, if only from the headers.
include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
diorama_collect_licences(${PROJECT_BINARY_DIR}/licences)
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences TYPE DOC COMPONENT runtime)

foreach(kind shared static)
  install(EXPORT diorama-${kind} NAMESPACE diorama:: DESTINATION ${package_folder}
          COMPONENT development)
endforeach()
configure_file(cmake/diorama-config.cmake.in diorama-config.cmake @ONLY)
write_basic_package_version_file(diorama-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/diorama-config.cmake
              ${PROJECT_BINARY_DIR}/diorama-config-version.cmake
              cmake/modules/Findutf8proc.cmake
        DESTINATION ${package_folder} COMPONENT development)

file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
# A C compiler does not link the C++ runtime by itself.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES runtime)
list(TRANSFORM runtime PREPEND -l)
string(JOIN " " static_libs ${static_libs} ${runtime} ${CMAKE_THREAD_LIBS_INIT})
string(STRIP "${static_libs}" static_libs)
foreach(name diorama diorama-static)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${pkgconfig_folder}
          COMPONENT development)
endforeach()
