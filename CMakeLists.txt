# The vector environment, `zimo::vector`, for a CMake project of your own: see
# docs/cpp-project.md. Zimo itself is built with Bazel.

cmake_minimum_required(VERSION 3.18)
project(zimo_vector LANGUAGES CXX)

find_package(Threads REQUIRED)
if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.11 REQUIRED)
endif()

# The presets' files as C++ literals, as rooms/BUILD writes them.
file(STRINGS rooms/presets.txt ZIMO_PRESETS)
set(ZIMO_ROOM_FILES "")
foreach(name IN LISTS ZIMO_PRESETS)
  file(READ rooms/${name}.textproto text)
  string(APPEND ZIMO_ROOM_FILES "{\"${name}\", R\"room(${text})room\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    rooms/presets.txt rooms/${name}.textproto)
endforeach()
file(CONFIGURE OUTPUT rooms/room_files.inc CONTENT "@ZIMO_ROOM_FILES@" @ONLY)

file(GLOB_RECURSE ZIMO_ENV_SOURCES CONFIGURE_DEPENDS env/*.cc)
add_library(zimo_vector STATIC ${ZIMO_ENV_SOURCES}
  base/container_limits.cc base/file.cc base/format_version.cc base/json.cc
  base/text.cc base/thread_pool.cc)
add_library(zimo::vector ALIAS zimo_vector)

target_include_directories(zimo_vector PUBLIC ${PROJECT_SOURCE_DIR}
  PRIVATE ${PROJECT_BINARY_DIR})
target_compile_features(zimo_vector PUBLIC cxx_std_20)
target_link_libraries(zimo_vector
  PUBLIC nlohmann_json::nlohmann_json Threads::Threads)
set_target_properties(zimo_vector PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT APPLE)
  # Public, because much of the hot path is inline in the headers.
  target_compile_options(zimo_vector PUBLIC -msse4.2 -mpopcnt)
endif()
