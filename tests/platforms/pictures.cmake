# Adds the target `pictures`, which writes pictures.txt in the build folder, under the platform's
# emulator if it has one. `run` brings this in through CMAKE_PROJECT_limn_INCLUDE.

add_executable(print_pictures EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/pictures.cpp)
target_include_directories(print_pictures PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(print_pictures PRIVATE limn::compiled)
add_custom_target(pictures COMMAND print_pictures > pictures.txt)
