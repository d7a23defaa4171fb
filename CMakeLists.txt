cmake_minimum_required(VERSION 3.25)
project(Stoker VERSION 2.0.0 DESCRIPTION "Storage advisor for GPU training and serving" LANGUAGES CXX)

option(STOKER_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
option(BUILD_TESTING "Build the tests" ON)
option(STOKER_FUZZERS "Link the fuzz targets with libFuzzer, as ./dev fuzz does" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${STOKER_WARNINGS_AS_ERRORS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(MSVC)
    add_compile_options(/W4 /permissive- /utf-8)
else()
    # Designated initialisers leave fields out on purpose.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                        -Wnon-virtual-dtor -Wno-missing-field-initializers)
endif()

# When optimising, GCC 12 sees faults that are not there in std::string concatenation (its bug 105329) and
# in moved optionals (80635).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(qpdf REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Sql Network Widgets Charts Svg Test)

# glibc's allocator would take an eighth of an advice's instructions. Sanitizers bring one of their own.
add_library(stoker_allocator INTERFACE)
if(LINUX AND NOT CMAKE_BUILD_TYPE MATCHES "^(Sanitize|Fuzz)$")
    find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
    target_link_libraries(stoker_allocator INTERFACE ${MIMALLOC_LIBRARY})
endif()

include(cmake/modules.cmake)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(pricing)
add_subdirectory(ui)

add_subdirectory(app)
add_subdirectory(packaging)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

include(.ci/batches.cmake)
