# Tests spend their time in the libraries, so optimising their own code hard only slows the build.
add_compile_options($<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-Og>)

add_library(stoker_test_main STATIC support/test_main.cpp)
target_link_libraries(stoker_test_main PUBLIC stoker_core Qt6::Test PRIVATE Qt6::Widgets)
target_compile_definitions(stoker_test_main PUBLIC STOKER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Qt 6.4's moc cannot parse libstdc++'s <concepts>; this makes it skip that header.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

# One program per folder, which keeps linking and linting cheap; one CTest entry per *_test.cpp in it.
function(stoker_test_folder folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/window_driver\\.")
    if(NOT sources)
        return()
    endif()
    string(REPLACE "/" "_" program "test_${folder}")
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE stoker_test_main ${ARGN})
    # The work is done in the libraries; optimising the tests themselves would only slow the build.
    target_compile_options(${program} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
    set_target_properties(${program} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        add_test(NAME ${folder}/${name} COMMAND ${program} ${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 1800) # Sanitizers make a test six times slower.
    endforeach()
endfunction()

# For tests that run the real program.
add_library(stoker_cli_path INTERFACE)
add_dependencies(stoker_cli_path stoker-cli)
target_compile_definitions(stoker_cli_path INTERFACE STOKER_CLI_PATH="$<TARGET_FILE:stoker-cli>")

stoker_test_folder(core/base)
stoker_test_folder(core/catalog)
stoker_test_folder(core/scenario stoker_pricing)
stoker_test_folder(core/model)
stoker_test_folder(core/storage stoker_pricing)
stoker_test_folder(core/advice stoker_pricing)
stoker_test_folder(core/analysis stoker_pricing)
stoker_test_folder(core/ingest)
stoker_test_folder(core/ingest/listing stoker_cli_path Qt6::Sql ZLIB::ZLIB)
stoker_test_folder(core/ingest/workload stoker_pricing stoker_cli_path)
stoker_test_folder(core/analysis/calibration stoker_pricing)
stoker_test_folder(core/analysis/sign_off stoker_pricing stoker_cli_path)
stoker_test_folder(core/analysis/what_if stoker_pricing stoker_cli_path)
stoker_test_folder(core/report stoker_pricing stoker_cli_path)
stoker_test_folder(core/deploy stoker_pricing)
stoker_test_folder(app stoker_pricing stoker_cli_path)
stoker_test_folder(pricing stoker_pricing stoker_cli_path Qt6::Network Qt6::Sql ZLIB::ZLIB)
stoker_test_folder(release stoker_pricing stoker_cli_path)

# Never run from here: compiling the fuzz targets keeps them in step with the code. See fuzz/CMakeLists.txt.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
add_library(stoker_fuzz_targets STATIC ${fuzz_targets})
target_link_libraries(stoker_fuzz_targets PRIVATE stoker_pricing ZLIB::ZLIB)
target_compile_options(stoker_fuzz_targets PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

file(GLOB window_driver ui/window_driver.*)
add_library(stoker_window_driver STATIC ${window_driver})
target_link_libraries(stoker_window_driver PUBLIC stoker_ui stoker_test_main stoker_cli_path)
stoker_test_folder(ui stoker_window_driver)
stoker_test_folder(ui/import stoker_window_driver ZLIB::ZLIB)
stoker_test_folder(ui/report stoker_window_driver ZLIB::ZLIB)
stoker_test_folder(ui/results stoker_window_driver)
stoker_test_folder(ui/prices stoker_ui Qt6::Network)

add_executable(advice_timer benchmarks/advice_timer.cpp)
target_link_libraries(advice_timer PRIVATE stoker_test_main stoker_pricing)

add_executable(window_timer benchmarks/window_timer.cpp)
target_link_libraries(window_timer PRIVATE stoker_ui)
