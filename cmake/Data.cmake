# Programs look for their data in ../share/mirror44, so the build tree is laid out as an installed one is.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/share/mirror44 SYMBOLIC)

install(DIRECTORY data/ DESTINATION share/mirror44 COMPONENT server PATTERN translations EXCLUDE)

if(MIRROR44_CLIENT)
    find_program(MSGFMT msgfmt REQUIRED)
    file(GLOB catalogues CONFIGURE_DEPENDS data/translations/*.po)
    foreach(catalogue ${catalogues})
        cmake_path(GET catalogue STEM language)
        set(folder share/locale/${language}/LC_MESSAGES)
        set(compiled ${PROJECT_BINARY_DIR}/${folder}/mirror44.mo)
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
        add_custom_command(OUTPUT ${compiled} COMMAND ${MSGFMT} --output-file=${compiled} ${catalogue}
                           DEPENDS ${catalogue})
        target_sources(mirror44 PRIVATE ${compiled})
        install(FILES ${compiled} DESTINATION ${folder} COMPONENT client)
    endforeach()
endif()
