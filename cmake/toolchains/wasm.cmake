# WebAssembly with SIMD, exceptions and threads, from Emscripten. Programs run under Node.
# This is for the tests: examples/web/build has the flags for a page.

execute_process(COMMAND em-config EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_CROSSCOMPILING_EMULATOR node)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)

set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fexceptions -pthread")
# Linking above -O1 runs Binaryen, and conda-forge's is too old for its Emscripten.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT -O1)
# `main` gets a thread of its own, as the first thread must be free to start the others.
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sINITIAL_MEMORY=1GB -sSTACK_SIZE=1MB")
