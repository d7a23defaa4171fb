include(GNUInstallDirs)

install(TARGETS stoker-cli)
if(TARGET stoker)
    install(TARGETS stoker)
endif()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stoker)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stoker)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/stoker)

if(UNIX AND NOT APPLE)
    install(FILES stoker.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/stoker.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    install(FILES stoker-mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME stoker.xml)
endif()
