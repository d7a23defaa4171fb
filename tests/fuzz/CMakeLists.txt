# The fuzzers are a project of their own, since they need clang and only the folders that hold parsers.
# `./dev fuzz` builds and runs them.
cmake_minimum_required(VERSION 3.25)
project(StokerFuzzers LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

foreach(package absl fmt nlohmann_json RapidJSON simdjson Threads tl-expected yaml-cpp ZLIB)
    find_package(${package} REQUIRED)
endforeach()
find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

include_directories(${root})
include_directories(SYSTEM ${RAPIDJSON_INCLUDE_DIRS})
add_subdirectory(${root}resources resources)

add_compile_definitions(STOKER_VERSION="fuzz" STOKER_LIBFUZZER ZLIB_CONST _GLIBCXX_ASSERTIONS)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)
link_libraries(stoker_resources absl::int128 fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson
               Threads::Threads tl::expected yaml-cpp ZLIB::ZLIB)

# These stand beside the price parsers, and would bring in the store and the whole engine.
set(not_parsers "/pricing/(current_prices|doubts|export|knowledge)\\.")

# Links `target` to a library for each folder that `sources` include from, and so on down.
function(link_included_folders target sources)
    set(folders "")
    foreach(source IN LISTS sources)
        file(STRINGS ${source} includes REGEX "^#include \"(core|pricing)/")
        list(TRANSFORM includes REPLACE "^#include \"(.+)/[^/]+\".*" "\\1")
        list(APPEND folders ${includes})
    endforeach()
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        string(MAKE_C_IDENTIFIER ${folder} library)
        if(NOT TARGET ${library})
            add_folder_library(${library} ${folder})
        endif()
        if(NOT library STREQUAL target)
            target_link_libraries(${target} PUBLIC ${library})
        endif()
    endforeach()
endfunction()

function(add_folder_library library folder)
    file(GLOB sources CONFIGURE_DEPENDS ${root}${folder}/*.cpp ${root}${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX ${not_parsers})
    add_library(${library} STATIC EXCLUDE_FROM_ALL ${sources})
    set_target_properties(${library} PROPERTIES LINKER_LANGUAGE CXX UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    if(folder MATCHES "^pricing")
        target_link_libraries(${library} PUBLIC Qt6::Core)
    endif()
    if(folder MATCHES "^(pricing/import|core/ingest/listing/json)$")
        target_compile_options(${library} PRIVATE -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/ignored.txt)
    endif()
    if(folder STREQUAL "pricing")
        qt_add_resources(${library} bundled_prices PREFIX /pricing BASE ${root}pricing
                         FILES ${root}pricing/bundled_prices.csv ${root}pricing/items.csv)
    endif()
    link_included_folders(${library} "${sources}")
endfunction()

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS targets)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    link_included_folders(${name} "${source};${PROJECT_SOURCE_DIR}/fuzz.h")
endforeach()
