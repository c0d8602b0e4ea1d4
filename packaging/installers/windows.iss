; Inno Setup's recipe. build.py gives it Version and Root.
[Setup]
AppId=CrusadeManager
AppName=Crusade Manager
AppVersion={#Version}
DefaultDirName={autopf}\Crusade Manager
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesInstallIn64BitMode=x64compatible
LicenseFile={#Root}\LICENSE
SetupIconFile={#Root}\build\icons\icon.ico
OutputDir={#Root}\dist
OutputBaseFilename=crusade-manager-{#Version}-setup

[Files]
Source: "{#Root}\dist\crusade-manager\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Crusade Manager"; Filename: "{app}\Crusade Manager.exe"

[Run]
Filename: "{app}\Crusade Manager.exe"; Description: "Open Crusade Manager"; Flags: postinstall nowait skipifsilent
