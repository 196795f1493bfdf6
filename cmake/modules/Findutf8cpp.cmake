# Its own CMake files name the target differently in each version. This gives `utf8cpp::utf8cpp`.

find_path(UTF8CPP_INCLUDE_DIR utf8/checked.h PATH_SUFFIXES utf8cpp)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(utf8cpp REQUIRED_VARS UTF8CPP_INCLUDE_DIR)
if(utf8cpp_FOUND AND NOT TARGET utf8cpp::utf8cpp)
  add_library(utf8cpp::utf8cpp INTERFACE IMPORTED)
  target_include_directories(utf8cpp::utf8cpp INTERFACE ${UTF8CPP_INCLUDE_DIR})
endif()
