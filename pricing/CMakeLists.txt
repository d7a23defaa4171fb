stoker_sources(sources)
add_library(stoker_pricing STATIC ${sources})
target_link_libraries(stoker_pricing PUBLIC stoker_core Qt6::Core PRIVATE Qt6::Sql ZLIB::ZLIB)
qt_add_resources(stoker_pricing bundled_prices PREFIX /pricing FILES bundled_prices.csv)
