add_executable(first_c first.c)
diorama_configure(first_c)
target_link_libraries(first_c PRIVATE diorama::diorama)

add_executable(first_cpp first.cpp)
diorama_configure(first_cpp)
target_link_libraries(first_cpp PRIVATE diorama::static)
