cmake_minimum_required(VERSION 3.20)
project(mirror44 VERSION 0.3.0 LANGUAGES C)

option(MIRROR44_STRICT "Treat warnings as errors" OFF)
option(MIRROR44_TESTS "Build the tests" OFF)
set(MIRROR44_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Libraries.cmake)
include(cmake/Targets.cmake)
include(cmake/Folders.cmake)
include(cmake/Data.cmake)
include(cmake/Packages.cmake)

if(MIRROR44_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
