stoker_sources(sources)
add_library(stoker_ui STATIC ${sources})
set_target_properties(stoker_ui PROPERTIES AUTOMOC ON)
target_link_libraries(stoker_ui PUBLIC stoker_core stoker_pricing Qt6::Widgets Qt6::Charts PRIVATE Qt6::Svg)
target_precompile_headers(stoker_ui PRIVATE
    <QBoxLayout> <QCoreApplication> <QLabel> <QPainter> <QTableView> <QToolButton>
    <absl/numeric/int128.h> <tl/expected.hpp>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(stoker_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
qt_add_resources(stoker_ui theme PREFIX / FILES theme/stoker.qss)

# The manual, for help without a network.
file(GLOB manual CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.svg ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(stoker_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
