<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-stoker-scenario">
    <comment>Stoker scenario</comment>
    <sub-class-of type="application/json"/>
    <icon name="stoker"/>
    <glob pattern="*.stoker"/>
  </mime-type>
</mime-info>
