find_package(RapidJSON REQUIRED)
find_package(simdjson REQUIRED)
# libxlsxwriter installs no CMake package.
find_path(XLSXWRITER_INCLUDE_DIR xlsxwriter.h REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)

# Inlining across the model's many small functions shortens an advice.
add_compile_options($<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O3>)
# In position-independent code, GCC inlines only functions that no other library could replace.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

stoker_module(base PUBLIC stoker_resources absl::int128 fmt::fmt tl::expected PRIVATE absl::inlined_vector)
target_include_directories(stoker_base PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(stoker_base PUBLIC STOKER_VERSION="${PROJECT_VERSION}")

stoker_module(io USES base PRIVATE Qt6::Core ZLIB::ZLIB)
target_include_directories(stoker_io SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
target_compile_definitions(stoker_io PRIVATE ZLIB_CONST)

stoker_module(catalog USES base PUBLIC absl::flat_hash_map nlohmann_json::nlohmann_json PRIVATE simdjson::simdjson)
stoker_module(scenario USES catalog io)
stoker_module(model USES scenario)
stoker_module(storage USES model)
stoker_module(billing USES model)
stoker_module(evaluation USES billing storage)
stoker_module(import USES scenario PRIVATE Threads::Threads yaml-cpp)
stoker_module(training USES evaluation)
stoker_module(platform USES training)
stoker_module(serving USES training)
stoker_module(any_kind USES platform serving)

stoker_module(audit USES evaluation import)
stoker_module(calibration USES import serving)
stoker_module(layout_review USES training)
stoker_module(sign_off USES any_kind)
stoker_module(what_if USES any_kind PRIVATE Threads::Threads)

stoker_module(deploy USES any_kind PRIVATE ZLIB::ZLIB)
stoker_module(report USES audit calibration deploy sign_off what_if PRIVATE ${XLSXWRITER_LIBRARY} ZLIB::ZLIB)
target_include_directories(stoker_report SYSTEM PRIVATE ${XLSXWRITER_INCLUDE_DIR})

stoker_embed(stoker_aws_files FOLDER providers/aws GLOBS *
             HEADER core/providers/aws/files.h FUNCTION stoker::aws::awsFiles)
stoker_embed(stoker_google_files FOLDER providers/google GLOBS *
             HEADER core/providers/google/files.h FUNCTION stoker::google::googleFiles)
stoker_embed(stoker_azure_files FOLDER providers/azure GLOBS *
             HEADER core/providers/azure/files.h FUNCTION stoker::azure::azureFiles)
stoker_embed(stoker_self_managed_files FOLDER providers/self_managed GLOBS *
             HEADER core/providers/self_managed/files.h FUNCTION stoker::self_managed::selfManagedFiles)
stoker_module(providers USES deploy report
              PRIVATE stoker_aws_files stoker_azure_files stoker_google_files stoker_self_managed_files)
