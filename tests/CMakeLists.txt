find_package(GTest CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

sightline_target(sightline-tests PROGRAM .)
target_link_libraries(sightline-tests PRIVATE sightline_tools GTest::gmock_main hwy::hwy PkgConfig::sodium PkgConfig::zip)
target_compile_definitions(sightline-tests PRIVATE
  SIGHTLINE_PROGRAM="$<TARGET_FILE:sightline>" SIGHTLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising the assertions takes longer than it saves.
target_compile_options(sightline-tests PRIVATE -Og)
add_dependencies(sightline-tests sightline)

include(GoogleTest)
gtest_discover_tests(sightline-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
