# Each NAME_fuzz.c is the program fuzz-NAME, with the sources in NAME/, if there is such a folder. They link only in
# clang's build with the sanitizer fuzzer-no-link.
set(subjects host lab)
if(MIRROR44_CLIENT)
    list(APPEND subjects render settings editor)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(fuzz_support OBJECT EXCLUDE_FROM_ALL ${support_sources} ../support/forgery.c)
target_link_libraries(fuzz_support PUBLIC ${subjects})
target_compile_definitions(fuzz_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(fuzzers)
file(GLOB harnesses CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzz.c)
foreach(harness ${harnesses})
    string(REPLACE _fuzz.c "" name ${harness})
    file(GLOB parts CONFIGURE_DEPENDS ${name}/*.c)
    add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${harness} ${parts})
    target_link_libraries(fuzz-${name} PRIVATE fuzz_support)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    add_dependencies(fuzzers fuzz-${name})
endforeach()
target_sources(fuzz-source PRIVATE ../common/script/stage.c)
