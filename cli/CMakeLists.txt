find_package(CLI11 CONFIG REQUIRED)

sightline_target(sightline PROGRAM .)
target_compile_definitions(sightline PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sightline PRIVATE sightline_tools CLI11::CLI11)
