# Each file under gallery/ is a program that writes one PNG into the current folder. web/ is a page
# that `./dev web` builds, and each other folder is a tool with its own CMakeLists.txt.

add_custom_target(examples)
add_custom_target(gallery)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/gallery)

file(GLOB pages CONFIGURE_DEPENDS gallery/*.cpp)
foreach(page IN LISTS pages)
  get_filename_component(name ${page} NAME_WE)
  add_executable(${name} ${page})
  target_link_libraries(${name} PRIVATE limn_io)
  add_custom_target(draw_${name} ${name} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/gallery)
  add_dependencies(examples ${name})
  add_dependencies(gallery draw_${name})
endforeach()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB tools CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(tool IN LISTS tools)
  get_filename_component(folder ${tool} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  add_subdirectory(${folder} tools/${name})
endforeach()
add_dependencies(gallery examples)

# Scripts build these for other platforms. They are listed here only so that clang-tidy reads them.
add_library(limn_cross_built OBJECT EXCLUDE_FROM_ALL web/board.cpp ../tests/platforms/pictures.cpp)
target_include_directories(limn_cross_built PRIVATE ../tests)
target_link_libraries(limn_cross_built PRIVATE limn::compiled)
