find_package(RapidJSON REQUIRED)

stoker_sources(sources)
add_library(stoker_pricing STATIC ${sources})
target_link_libraries(stoker_pricing PUBLIC stoker_core Qt6::Core PRIVATE Qt6::Network Qt6::Sql ZLIB::ZLIB)
qt_add_resources(stoker_pricing bundled_prices PREFIX /pricing FILES bundled_prices.csv items.csv)
target_include_directories(stoker_pricing SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
target_compile_definitions(stoker_pricing PRIVATE ZLIB_CONST)
