find_package(CLI11 REQUIRED)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
list(FILTER cli_sources EXCLUDE REGEX "/cli/main\\.cpp$")
add_library(stoker_cli STATIC ${cli_sources})
target_link_libraries(stoker_cli PUBLIC stoker::layout_review stoker::pricing stoker::providers PRIVATE CLI11::CLI11)

add_executable(stoker-cli cli/main.cpp)
target_link_libraries(stoker-cli PRIVATE stoker_allocator stoker_cli)

file(GLOB_RECURSE window_sources CONFIGURE_DEPENDS window/*.cpp window/*.h)
add_executable(stoker WIN32 ${window_sources})
target_link_libraries(stoker PRIVATE stoker_allocator stoker_cli stoker::ui)
