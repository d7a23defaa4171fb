# core/ has no Qt and so no qrc: its data is compiled in as byte arrays (see core/base/resources.h).
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} catalog/* examples/* templates/*)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/embedded_resources.cpp)
add_custom_command(
    OUTPUT ${generated}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded}" -DOUTPUT=${generated} -P embed.cmake
    DEPENDS embed.cmake ${embedded}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Embedding resources"
    VERBATIM)
add_library(stoker_resources STATIC ${generated})
target_include_directories(stoker_resources PRIVATE ${PROJECT_SOURCE_DIR})
