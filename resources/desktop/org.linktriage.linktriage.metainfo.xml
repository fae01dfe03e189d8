<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.linktriage.linktriage</id>
  <name>LinkTriage</name>
  <summary>Find the faulty part of a cluster link</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      LinkTriage connects to a cluster node over SSH and walks a technician through reseating, swapping the
      cable and moving to another switch port, while it plots both ends' errors and every slow message.
    </p>
    <p>It names the faulty part, or says that the link is not the cause, and writes the RMA report.</p>
  </description>
  <launchable type="desktop-id">linktriage.desktop</launchable>
  <provides>
    <binary>linktriage</binary>
    <binary>linktriage-cli</binary>
    <mediatype>application/x-linktriage-case</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
