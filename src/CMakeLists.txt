find_package(hwy CONFIG REQUIRED)

sightline_target(sightline_core LIBRARY geometry world movement sight shots replication match)
target_include_directories(sightline_core PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_compile_options(sightline_core PRIVATE -fno-exceptions -fno-rtti $<$<CONFIG:Release>:-O3>)
target_link_libraries(sightline_core PRIVATE hwy::hwy)
add_library(sightline::core ALIAS sightline_core)

if(NOT SIGHTLINE_PROGRAMS)
  return()
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED GLOBAL)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET GLOBAL libzip)

sightline_target(sightline_transport LIBRARY transport)
target_include_directories(sightline_transport PRIVATE .)
target_link_libraries(sightline_transport PUBLIC sightline_core PRIVATE PkgConfig::sodium Boost::headers Threads::Threads)
add_library(sightline::transport ALIAS sightline_transport)

sightline_target(sightline_import LIBRARY import config)
target_include_directories(sightline_import PRIVATE .)
target_link_libraries(sightline_import PUBLIC sightline_core PRIVATE tinyobjloader::tinyobjloader tomlplusplus::tomlplusplus PkgConfig::zip)
add_library(sightline::import ALIAS sightline_import)
