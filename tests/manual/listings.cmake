# PAGE lists files of FOLDER in blocks that open with a language and the file's name. The blocks of
# one file, joined by blank lines, must be that file.
cmake_minimum_required(VERSION 3.22)

file(READ ${PAGE} text)
set(files "")
while(text MATCHES "\n```[a-z]+ ([^\n]+)\n(.*)")
  set(file ${CMAKE_MATCH_1})
  string(FIND "${CMAKE_MATCH_2}" "```" end)
  string(SUBSTRING "${CMAKE_MATCH_2}" 0 ${end} block)
  string(SUBSTRING "${CMAKE_MATCH_2}" ${end} -1 text)
  string(APPEND listing_${file} "${block}\n")
  list(APPEND files ${file})
endwhile()

if(NOT files)
  message(FATAL_ERROR "${PAGE} lists no file")
endif()
foreach(file IN LISTS files)
  file(READ ${FOLDER}/${file} content)
  if(NOT "${content}\n" STREQUAL "${listing_${file}}")
    message(FATAL_ERROR "${PAGE} differs from ${FOLDER}/${file}")
  endif()
endforeach()
