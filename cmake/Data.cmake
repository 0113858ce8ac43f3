# Programs look for their data in ../share/mirror44, so the build tree is laid out as an installed one is.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/share/mirror44 SYMBOLIC)

install(DIRECTORY data/ DESTINATION share/mirror44)
install(DIRECTORY docs/man/ DESTINATION share/man/man6)
