stoker_sources(sources)
add_library(stoker_core STATIC ${sources})
target_include_directories(stoker_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(stoker_core PUBLIC STOKER_VERSION="${PROJECT_VERSION}")
target_link_libraries(stoker_core
    PUBLIC absl::int128 fmt::fmt nlohmann_json::nlohmann_json tl::expected
    PRIVATE stoker_resources simdjson::simdjson Threads::Threads yaml-cpp ZLIB::ZLIB)
