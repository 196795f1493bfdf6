# The settings that every target of ours shares.

function(diorama_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 20 CXX_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON CXX_SCAN_FOR_MODULES OFF
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /fp:precise
                           $<$<BOOL:${DIORAMA_WERROR}>:/WX>)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         $<$<BOOL:${DIORAMA_WERROR}>:-Werror>)
  # A fused multiply and add rounds once, not twice, so a game would play differently on Arm.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  if(MINGW)
    # A unit of several files has more sections than a plain object file can hold.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(DIORAMA_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${DIORAMA_SANITIZE}
                           -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE -fsanitize=${DIORAMA_SANITIZE})
    # A C program needs the sanitizers' C++ runtime too, for the library's sake.
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
endfunction()

# Gives a target every C++ file under a folder, compiled `batch` at a time.
function(diorama_sources target folder batch)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${DIORAMA_UNITY}
                        UNITY_BUILD_BATCH_SIZE ${batch})
  diorama_configure(${target})
endfunction()
