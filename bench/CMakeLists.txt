find_package(CLI11 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

sightline_target(sightline-bench PROGRAM .)
target_link_libraries(sightline-bench PRIVATE sightline_tools CLI11::CLI11 hwy::hwy)
