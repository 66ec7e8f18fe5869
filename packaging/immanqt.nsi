; The Windows installer, for one user and with no administrator. installer.py runs this script,
; and defines VERSION, KILOBYTES, BUNDLE, REMOVALS, ICON and SETUP.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\immanqt"
!define EXTENSION "Software\Classes\.immanqt"
!define TYPE "Software\Classes\immanqt.project"
!define WINDOW "$INSTDIR\immanqt-window.exe"
!define PROMPT "$SMPROGRAMS\immanqt (cmd).lnk"

Name immanqt
BrandingText "immanqt ${VERSION}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\immanqt"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName immanqt
VIAddVersionKey /LANG=0 FileDescription "immanqt setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "See the licences folder"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses. The first is for any other.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SpanishInternational

!macro Text name english spanish
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SPANISHINTERNATIONAL} "${spanish}"
!macroend
!insertmacro Text Welcome \
  "immanqt ranks molecular descriptors and genes.$\n$\nIt is installed for you alone, and needs no administrator. An earlier version is replaced; your files and settings stay." \
  "immanqt ordena descriptores moleculares y genes.$\n$\nSe instala solo para usted y no necesita un administrador. Se reemplaza cualquier versión anterior; sus archivos y ajustes se conservan."
!insertmacro Text Farewell \
  "immanqt will be removed. Your projects, tables and settings stay." \
  "Se quitará immanqt. Sus proyectos, tablas y ajustes se conservan."
!insertmacro Text Project "immanqt project" "Proyecto de immanqt"
!insertmacro Text Running \
  "immanqt is open. Save your work, close it, and try again." \
  "immanqt está abierto. Guarde su trabajo, ciérrelo y vuelva a intentarlo."
!insertmacro Text TooOld \
  "immanqt needs a 64-bit Windows 10 or later." \
  "immanqt necesita Windows 10 o posterior, de 64 bits."
!insertmacro Text Forbidden \
  "You may not write to $INSTDIR. Start again, and choose another folder." \
  "No puede escribir en $INSTDIR. Empiece de nuevo y elija otra carpeta."

; A program that is running cannot be opened for writing.
!macro WaitForClose program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitForBoth folder
  !insertmacro WaitForClose "${folder}\immanqt-window.exe"
  !insertmacro WaitForClose "${folder}\immanqt.exe"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; associations changed
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "$(Forbidden)" /SD IDOK
    Abort
  ${EndIf}
  Delete $0

  ; Only an earlier version's own uninstaller knows its files, and stale libraries would load.
  ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\uninstall.exe"
    !insertmacro WaitForBoth $1
    ExecWait '"$1\uninstall.exe" /S _?=$1' ; in place, so that we can wait for it
    Delete "$1\uninstall.exe"
    RMDir $1
  ${EndIf}

  ; The means to uninstall come first, in case the rest is cut short.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName immanqt
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  File /r "${BUNDLE}\*"

  WriteRegStr HKCU "${EXTENSION}" "" immanqt.project
  WriteRegStr HKCU "${TYPE}" "" "$(Project)"
  WriteRegStr HKCU "${TYPE}\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
  !insertmacro TellExplorer

  StrCpy $OUTDIR "$DOCUMENTS" ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\immanqt.lnk" "${WINDOW}"
  ; A prompt that knows the command, which leaves the user's own PATH alone.
  CreateShortcut "${PROMPT}" "$SYSDIR\cmd.exe" '/k set "PATH=$INSTDIR;%PATH%"'
SectionEnd

Section Uninstall
  !insertmacro WaitForBoth $INSTDIR
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\immanqt.lnk"
  Delete "${PROMPT}"

  ReadRegStr $0 HKCU "${EXTENSION}" ""
  ${If} $0 == immanqt.project
    DeleteRegKey HKCU "${EXTENSION}"
  ${EndIf}
  DeleteRegKey HKCU "${TYPE}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro TellExplorer
SectionEnd
