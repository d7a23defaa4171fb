stoker_sources(sources)

# A sign-off names the model that gave its figures: see analysis/sign_off/model_version.h.
file(GLOB_RECURSE equations CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
list(FILTER equations INCLUDE REGEX "^(advice|catalog|model|scenario|storage)/")
list(FILTER equations EXCLUDE REGEX "^advice/(explain|findings)/")
set(digest ${CMAKE_CURRENT_BINARY_DIR}/equations_digest.cpp)
add_custom_command(
    OUTPUT ${digest}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${equations}" -DOUTPUT=${digest} -P analysis/sign_off/digest.cmake
    DEPENDS analysis/sign_off/digest.cmake ${equations}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Hashing the model's equations"
    VERBATIM)

# libxlsxwriter installs no CMake package.
find_path(XLSXWRITER_INCLUDE_DIR xlsxwriter.h REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)

add_library(stoker_core STATIC ${sources} ${digest})
# Inlining across the model's many small functions shortens an advice.
target_compile_options(stoker_core PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O3>)
# In position-independent code, GCC inlines only functions that no other library could replace.
set_target_properties(stoker_core PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(stoker_core SYSTEM PRIVATE ${XLSXWRITER_INCLUDE_DIR})
target_include_directories(stoker_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(stoker_core PUBLIC STOKER_VERSION="${PROJECT_VERSION}")
target_link_libraries(stoker_core
    PUBLIC absl::int128 fmt::fmt nlohmann_json::nlohmann_json tl::expected
    PRIVATE stoker_resources ${XLSXWRITER_LIBRARY} simdjson::simdjson Threads::Threads yaml-cpp ZLIB::ZLIB)
