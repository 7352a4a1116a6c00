# One program for each folder, as the folders mirror include/limn. A folder that needs more than
# the library says so in its own `extra.cmake`.

find_path(LIMN_DOCTEST_INCLUDE_DIR doctest/doctest.h REQUIRED)

add_library(limn_test_main OBJECT support/main.cpp)
target_include_directories(limn_test_main SYSTEM PUBLIC ${LIMN_DOCTEST_INCLUDE_DIR})

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
if(LIMN_CORE_ONLY)
  list(REMOVE_ITEM folders io libdeflate)
endif()
add_custom_target(tests)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${folder} PRIVATE limn::compiled limn_test_main)
  # Tests are many and short: they take longer to optimize than to run.
  target_compile_options(test_${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_compile_definitions(test_${folder} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
  if(NOT LIMN_CORE_ONLY)
    target_link_libraries(test_${folder} PRIVATE limn_io)
    include(${folder}/extra.cmake OPTIONAL)
  endif()
  add_dependencies(tests test_${folder})
  if(NOT folder STREQUAL large_limits)
    add_test(NAME ${folder} COMMAND test_${folder})
  endif()
endforeach()

# Programs that their own scripts build. They are listed here only so that clang-tidy reads them.
file(GLOB scripted CONFIGURE_DEPENDS fuzz/*.cpp install/app/*.cpp)
add_library(limn_scripted OBJECT EXCLUDE_FROM_ALL ${scripted})
target_include_directories(limn_scripted PRIVATE install/app)
target_link_libraries(limn_scripted PRIVATE limn_io)
# With -march=native on a recent processor, Highway 1.0 refuses to compile unless it is asked to.
target_compile_definitions(limn_scripted PRIVATE HWY_WANT_AVX3_DL)
