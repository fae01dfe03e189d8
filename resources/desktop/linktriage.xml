<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-linktriage-case">
    <comment>LinkTriage case</comment>
    <sub-class-of type="text/plain"/>
    <icon name="linktriage"/>
    <glob pattern="*.ltcase"/>
    <magic>
      <match type="string" offset="0" value='{"event":"opened","format":'/>
    </magic>
  </mime-type>
</mime-info>
