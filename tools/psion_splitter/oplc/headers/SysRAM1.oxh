REM The functions of Symbian's SYSRAM1 OPX, version 5.20. It is not in the ROM: install it too.

REM The OPX itself
CONST KUidOpxSysram1&=&10000405
CONST KOpxSysram1Version%=$520

DECLARE OPX SYSRAM1,KUidOpxSysram1&,KOpxSysram1Version%
  REM Databases and files
  DBFind&:(pattern$) :1
  DBFindField&:(pattern$,first&,fields&,flags&) :2
  GetFileSize&:(path$) :13

  REM Other programs
  GetThreadIdFromCaption&:(title$,BYREF group&) :3
  RunExeWithCmd&:(program$,arguments$) :20
  SendSwitchFilesMessageToApp&:(thread&,group&,path$,isNew%) :21
  RunDocument&:(path$,reuse%) :22

  REM The machine
  ExternalPower&: :4
  OSVersionMajor&: :7
  OSVersionMinor&: :8
  OSVersionBuild&: :9
  ROMVersionMajor&: :10
  ROMVersionMinor&: :11
  ROMVersionBuild&: :12
  GetOPXVersion&:(path$) :23

  REM The locale and the calendar
  LCNearestLanguageFile$:(path$) :5
  LCLanguage&: :6
  DTDayNameFull$:(weekday&) :14
  DTMonthNameFull$:(number&) :15
  DTIsLeapYear&:(number&) :16
  LCDateSeparator$:(place&) :17
  LCTimeSeparator$:(place&) :18
  LCAmPmSpaceBetween&: :19
END DECLARE
