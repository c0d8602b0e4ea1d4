<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-crusade-manager-campaign">
    <comment>Crusade Manager campaign</comment>
    <sub-class-of type="application/zip"/>
    <icon name="crusade-manager"/>
    <glob pattern="*.crusade"/>
  </mime-type>
  <mime-type type="application/x-crusade-manager-battle">
    <comment>Crusade Manager battle</comment>
    <sub-class-of type="application/zip"/>
    <icon name="crusade-manager"/>
    <glob pattern="*.battle"/>
  </mime-type>
  <!-- Debian's uploads end in .changes too, so these are known by their first line, not by name. -->
  <mime-type type="application/x-crusade-manager-changes">
    <comment>Crusade Manager player's changes</comment>
    <sub-class-of type="text/plain"/>
    <icon name="crusade-manager"/>
    <magic priority="80">
      <match type="string" offset="0:3" value="[CRUSADE CHANGES]"/>
    </magic>
  </mime-type>
</mime-info>
