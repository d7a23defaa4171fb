# Run by CPack on the installed files before it packs them, to do what Debian's policy asks beyond an install.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/stoker)

file(REMOVE ${doc}/LICENSE)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${doc})
file(READ ${CMAKE_CURRENT_LIST_DIR}/changelog.in changelog)
if(NOT changelog MATCHES "^stoker \\(${CPACK_PACKAGE_VERSION}\\)")
    message(FATAL_ERROR "Add version ${CPACK_PACKAGE_VERSION} to changelog.in and to the AppStream data.")
endif()
file(CONFIGURE OUTPUT ${doc}/changelog CONTENT "${changelog}" @ONLY)

file(GLOB man_pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${doc}/changelog ${man_pages} COMMAND_ERROR_IS_FATAL ANY)

# Whatever the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
