# What `cmake --install` and `cpack -G DEB` hand over. docs/install.md lists it.
include(GNUInstallDirs)

add_custom_command(OUTPUT gummy.1 gummy.1.gz gummy.bash
  COMMAND describe man >gummy.1
  COMMAND gzip -9nkf gummy.1
  COMMAND describe bash >gummy.bash
  DEPENDS describe)
add_custom_target(descriptions ALL DEPENDS gummy.1.gz gummy.bash)

set(shared ${CMAKE_INSTALL_DATADIR}/gummy)
install(TARGETS gummy)
install(FILES ${PROJECT_BINARY_DIR}/gummy.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/gummy.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME gummy)
install(FILES README.md NOTICES DESTINATION ${shared})
install(DIRECTORY docs examples DESTINATION ${shared})
install(FILES NOTICES DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES src/font_licence.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
# scripts/play builds them with another compiler, before or after this is configured.
install(CODE "file(GLOB pages [[${PROJECT_SOURCE_DIR}/build/web/*.html]])
              if(pages)
                file(INSTALL \${pages} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${shared}/pages\")
              endif()")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gummy project" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "software renderer and film tool for translucent candy")
set(CPACK_PACKAGE_DESCRIPTION "gummy simulates jelly and renders it on the CPU. It makes films and stills\nand checks pictures against golden images, with the same bits on every machine.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see a library that is loaded at run time.
string(REGEX MATCH "^[0-9]+" avformat ${CODECS_libavformat_VERSION})
string(REGEX MATCH "^[0-9]+" avcodec ${CODECS_libavcodec_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libavformat${avformat}, libavcodec${avcodec} | libavcodec-extra${avcodec}")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
