# The work is done in the libraries, so optimising the tests themselves would only slow the build.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

# Qt 6.4's moc cannot parse libstdc++'s <concepts>; this makes it skip that header.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

# Every test program has the same libraries and definitions, so that they can share one precompiled header.
add_library(stoker_test_main STATIC support/test_main.cpp)
target_link_libraries(stoker_test_main PUBLIC stoker::providers stoker::ui Qt6::Network Qt6::Sql Qt6::Test ZLIB::ZLIB)
target_compile_definitions(stoker_test_main PUBLIC
    STOKER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" STOKER_CLI_PATH="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/stoker-cli${CMAKE_EXECUTABLE_SUFFIX}")
target_precompile_headers(stoker_test_main PRIVATE
    <QJsonArray> <QJsonDocument> <QJsonObject> <QProcess> <QTemporaryDir> <QTest>
    <absl/numeric/int128.h> <fmt/format.h> <nlohmann/json.hpp> <tl/expected.hpp>)

# One program for the folders and all below them; one CTest entry for each *_test.cpp in it.
function(stoker_test_program program)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "EXCEPT" "FOLDERS")
    set(sources "")
    foreach(folder IN LISTS given_FOLDERS)
        file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp ${folder}/*.h)
        list(APPEND sources ${found})
    endforeach()
    if(given_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "^${given_EXCEPT}/")
    endif()
    add_executable(${program} ${sources})
    add_dependencies(${program} stoker stoker-cli)
    target_link_libraries(${program} PRIVATE stoker_test_main)
    target_precompile_headers(${program} REUSE_FROM stoker_test_main)
    set_target_properties(${program} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    set(names "")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        cmake_path(REMOVE_EXTENSION source OUTPUT_VARIABLE test)
        if(name IN_LIST names)
            message(FATAL_ERROR "${program} has two tests named ${name}. Rename tests/${source}.")
        endif()
        list(APPEND names ${name})
        add_test(NAME ${test} COMMAND ${program} ${name})
        set_tests_properties(${test} PROPERTIES TIMEOUT 1800) # Sanitizers make a test six times slower.
        # Beside the reference material nothing excuses a skip, which would otherwise pass unseen.
        if(EXISTS ${PROJECT_SOURCE_DIR}/../shared)
            set_tests_properties(${test} PROPERTIES FAIL_REGULAR_EXPRESSION "\nSKIP +:")
        endif()
    endforeach()
endfunction()

stoker_test_program(test_core FOLDERS core EXCEPT core/import)
stoker_test_program(test_import FOLDERS core/import)
stoker_test_program(test_pricing FOLDERS pricing)
stoker_test_program(test_app FOLDERS app release)
stoker_test_program(test_ui FOLDERS ui)

# Apart from the others, since a provider is added for the whole of a program.
stoker_test_program(test_provider FOLDERS made_up_provider)
stoker_embed(nimbus_files FOLDER made_up_provider GLOBS *
             HEADER tests/made_up_provider/nimbus.h FUNCTION stoker::test::nimbusFiles)
target_link_libraries(test_provider PRIVATE nimbus_files)

# Only developers refit, so it stays out of the programs that users get.
add_library(stoker_refit STATIC accuracy/accuracy_plot.cpp accuracy/accuracy_tables.cpp accuracy/after_calibration.cpp
    accuracy/constants.cpp accuracy/fact_values.cpp accuracy/loads.cpp accuracy/measurements.cpp
    accuracy/providers.cpp accuracy/refit.cpp)
target_link_libraries(stoker_refit PUBLIC stoker::providers)
target_compile_options(stoker_refit PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
target_link_libraries(test_core PRIVATE stoker_refit)
add_executable(refit accuracy/main.cpp)
target_link_libraries(refit PRIVATE stoker_refit stoker::pricing)
target_compile_definitions(stoker_refit PUBLIC STOKER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(refit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(fuzz)

add_executable(advice_timer benchmarks/advice_timer.cpp)
target_link_libraries(advice_timer PRIVATE stoker_allocator stoker_test_main)

add_executable(window_timer benchmarks/window_timer.cpp)
target_link_libraries(window_timer PRIVATE stoker_allocator stoker::providers stoker::ui)
