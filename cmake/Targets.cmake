set(GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${GENERATED_DIR})
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${GENERATED_DIR})

add_custom_target(programs)
add_custom_target(schemas)

# Compiles a folder's .proto files, and sets `out` to the C files made. Imports are relative to the root.
function(mirror44_schemas name folder out)
    file(GLOB_RECURSE schemas CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.proto)
    list(TRANSFORM schemas REPLACE "(.*)\\.proto$" "${GENERATED_DIR}/\\1.pb-c.c" OUTPUT_VARIABLE sources)
    list(TRANSFORM sources REPLACE "\\.c$" ".h" OUTPUT_VARIABLE headers)
    if(schemas)
        add_custom_command(OUTPUT ${sources} ${headers}
            COMMAND ${PROTOC_C} --proto_path=. --c_out=${GENERATED_DIR} ${schemas}
            DEPENDS ${schemas} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -w)
        add_custom_target(${name}_schemas DEPENDS ${headers})
        add_dependencies(schemas ${name}_schemas)
    endif()
    set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Makes the library `name` of every source under `folder` but main.c. The further arguments are all that it may use.
function(mirror44_folder name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    mirror44_schemas(${name} ${folder} generated)
    add_library(${name} STATIC ${sources} ${generated})
    target_link_libraries(${name} PUBLIC ${ARGN})
    add_dependencies(${name} schemas)
endfunction()

function(mirror44_program name main library package)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE ${library})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    add_dependencies(programs ${name})
    install(TARGETS ${name} DESTINATION bin COMPONENT ${package})
    install(FILES docs/man/${name}.6 DESTINATION share/man/man6 COMPONENT ${package})
endfunction()
