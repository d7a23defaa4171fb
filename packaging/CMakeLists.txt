include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

# The programs describe themselves, so their manual pages, completions and schemas cannot go stale.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/stamp
    COMMAND ${CMAKE_COMMAND} -DCLI=$<TARGET_FILE:stoker-cli> -DWINDOW=$<TARGET_FILE:stoker>
            -DVERSION=${PROJECT_VERSION} -DOUTPUT=${generated} -P ${CMAKE_CURRENT_SOURCE_DIR}/generate.cmake
    DEPENDS stoker stoker-cli generate.cmake stoker.1.in stoker-completion.bash.in
    COMMENT "Generating manual pages, completions and schemas"
    VERBATIM)
add_custom_target(stoker_installables ALL DEPENDS ${generated}/stamp)

install(TARGETS stoker stoker-cli)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${data}/doc/stoker)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${data}/doc/stoker)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/examples ${generated}/schemas DESTINATION ${data}/stoker)

if(UNIX)
    install(DIRECTORY ${generated}/man1 DESTINATION ${CMAKE_INSTALL_MANDIR})
    install(DIRECTORY ${generated}/completions DESTINATION ${data}/bash-completion)
endif()

if(UNIX AND NOT APPLE)
    install(FILES stoker.desktop DESTINATION ${data}/applications)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/stoker.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
    install(FILES stoker-mime.xml DESTINATION ${data}/mime/packages RENAME stoker.xml)
    install(FILES local.stoker.Stoker.metainfo.xml DESTINATION ${data}/metainfo)
    include(debian/package.cmake)
endif()
