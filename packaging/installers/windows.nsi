; NSIS's recipe for the setup program. build.py gives it VERSION, BUNDLE, ICON, KILOBYTES and OUTPUT.
; Everything goes into the user's own folders and registry, so no administrator is needed.

; Debian's NSIS can make a 64-bit program, which runs on a Wine that has no 32-bit half.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Crusade Manager"
!define WINDOW "$INSTDIR\${NAME}.exe"
!define COMMAND "$INSTDIR\crusade-manager.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\CrusadeManager"

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, and adds it to \
  the Start menu. It needs no administrator.$\n$\nIf you have it already, it is replaced. Your \
  library of lists, campaigns and battles stays as it is."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_TEXT "Open ${NAME}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your library of lists, campaigns and \
  battles stays where it is."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro EachFileType DO
  !insertmacro ${DO} crusade "${NAME} campaign"
  !insertmacro ${DO} battle "${NAME} battle"
  !insertmacro ${DO} changes "${NAME} player's changes"
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

; An extension that another program has stays with it, and the app is offered under "Open with".
!macro Register SUFFIX DESCRIPTION
  WriteRegStr HKCU "${CLASSES}\CrusadeManager.${SUFFIX}" "" "${DESCRIPTION}"
  WriteRegStr HKCU "${CLASSES}\CrusadeManager.${SUFFIX}\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\CrusadeManager.${SUFFIX}\shell\open\command" "" '"${WINDOW}" "%1"'
  WriteRegStr HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "CrusadeManager.${SUFFIX}" ""
  ReadRegStr $0 HKCR ".${SUFFIX}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" "CrusadeManager.${SUFFIX}"
  ${EndIf}
!macroend

!macro Unregister SUFFIX DESCRIPTION
  DeleteRegKey HKCU "${CLASSES}\CrusadeManager.${SUFFIX}"
  DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "CrusadeManager.${SUFFIX}"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\.${SUFFIX}" ""
  ${If} $0 == "CrusadeManager.${SUFFIX}"
    DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}" ""
  ${EndIf}
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\.${SUFFIX}"
!macroend

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "${NAME} is open. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
      Abort "Nothing was changed, because ${NAME} is open."
    ${EndIf}
  ${Loop}
!macroend

; Only the app's own files go: the folder may hold a user's too.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "${COMMAND}"
  ${If} ${FileExists} "$INSTDIR\_internal\crusade_manager\*.*"
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\NOTICES.txt"
  ${EndIf}
  Delete "${WINDOW}"
  Delete "${COMMAND}"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "${NAME} needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  ; The shortcut starts in this folder, so that nothing is saved among the app's files by default.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "${SHORTCUT}" "${WINDOW}"
  !insertmacro EachFileType Register
  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${LISTING}" Publisher "The ${NAME} project"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${SHORTCUT}"
  !insertmacro EachFileType Unregister
  DeleteRegKey HKCU "${LISTING}"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
