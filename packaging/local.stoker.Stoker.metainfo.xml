<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.stoker.Stoker</id>
  <name>Stoker</name>
  <summary>Find the storage that feeds your GPUs for the least money</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Describe a training job, and Stoker ranks the storage layouts that could feed it by the cost of the finished
      work, idle GPUs included. It compares the services of AWS, Google Cloud and Azure with systems of your own.
    </p>
    <p>
      It shows how each figure came about, writes reports, and exports the files that build the layout. It needs no
      account and no network.
    </p>
  </description>
  <launchable type="desktop-id">stoker.desktop</launchable>
  <provides>
    <binary>stoker</binary>
    <binary>stoker-cli</binary>
    <mediatype>application/x-stoker-scenario</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="2.0.0" date="2027-01-01"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
