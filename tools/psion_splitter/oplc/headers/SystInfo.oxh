REM The functions of Symbian's SYSTINFO OPX, version 5.10. It is not in the ROM: install it too.

REM The OPX itself
CONST KOpxSystinfoUid&=&10000B90
CONST KOpxSystinfoVersion%=$510

REM The locale
CONST KDateFormatAmerican&=0
CONST KDateFormatEuropean&=1
CONST KDateFormatJapanese&=2
CONST KTimeFormat12Hour&=0
CONST KTimeFormat24Hour&=1
CONST KDaylightSavingZoneHome&=0
CONST KDaylightSavingZoneEuropean&=1
CONST KDaylightSavingZoneNorthern&=2
CONST KDaylightSavingZoneSouthern&=4
CONST KUnitsImperial&=0
CONST KUnitsMetric&=1

REM Power
CONST KSwitchOffDisabled&=0
CONST KSwitchOffEnabledOnBatteries&=1
CONST KSwitchOffEnabledAlways&=2
CONST KBacklightBehaviorTimed&=0
CONST KBacklightBehaviorUntimed&=1

REM The link to a PC
CONST KRemoteLinkDisabled&=0
CONST KRemoteLinkDisconnected&=1
CONST KRemoteLinkConnected&=2
CONST KLinkTypeUnknown%=0
CONST KLinkTypeCable%=1
CONST KLinkTypeIrDA%=2
CONST KLinkBpsUnknown%=0
CONST KLinkBps9600%=1
CONST KLinkBps19200%=2
CONST KLinkBps38400%=3
CONST KLinkBps57600%=4
CONST KLinkBps115200%=5

DECLARE OPX SYSTINFO,KOpxSystinfoUid&,KOpxSystinfoVersion%
  REM Files and drives
  SISystemVisible&: :1
  SIHiddenVisible&: :2
  SIIsDirectory&:(path$) :11
  SIVolumeName$:(drive&) :12
  SIUniqueFilename$:(path$) :13
  SIBookmark$: :14
  SIStandardFolder$: :15
  SIIsPathVisible&:(path$) :46

  REM The locale and the owner
  SICurrencyFormat$:(BYREF places&,BYREF brackets&,BYREF spaced&,BYREF side&,BYREF triads&) :3
  SIDateFormat:(BYREF order&,BYREF mark0%,BYREF mark1%,BYREF mark2%,BYREF mark3%) :4
  SITimeFormat:(BYREF hours&,BYREF mark0%,BYREF mark1%,BYREF mark2%,BYREF mark3%,BYREF spaced&,BYREF side&) :5
  SIUTCOffset&: :6
  SIWorkday%:(weekday&) :7
  SIDaylightSaving%:(zone&) :8
  SIHomeCountry$: :9
  SIUnits:(BYREF general&,BYREF short&,BYREF long&) :10
  SIOwner$: :17
  SIKeyboardIndex&: :36
  SILanguageIndex&: :37

  REM Power
  SIBatteryVolts:(BYREF main&,BYREF mainMost&,BYREF backup&,BYREF backupMost&) :18
  SIBatteryCurrent:(BYREF current&,BYREF used&,BYREF onBattery&,BYREF onMains&,BYREF hasMains&,inserted&) :19
  SIAutoSwitchOffBehaviour&: :31
  SIAutoSwitchOffTime&: :32
  SIBacklightBehaviour&: :33
  SIBacklightOnTime&: :34

  REM Sound
  SIKeyClickEnabled%: :21
  SIKeyClickLoud%: :22
  SIKeyClickOverridden%: :23
  SIPointerClickEnabled%: :24
  SIPointerClickLoud%: :25
  SIBeepEnabled%: :26
  SIBeepLoud%: :27
  SISoundDriverEnabled%: :28
  SISoundDriverLoud%: :29
  SISoundEnabled%: :30

  REM The hardware
  SIDisplayContrast&: :16
  SIMemory:(BYREF ram&,BYREF rom&,BYREF mostFree&,BYREF free&,BYREF onDisk&) :20
  SIDisplaySize:(BYREF across&,BYREF down&,BYREF penAcross&,BYREF penDown&,BYREF twipsAcross&,BYREF twipsDown&) :35
  SIXYInputPresent%: :38
  SIKeyboardPresent%: :39
  SIMaximumColors&: :40
  SIProcessorClock&: :41
  SISpeedFactor&: :42
  SIMachine$: :43
  SILedSet:(flag%) :52

  REM The link to a PC
  SIRemoteLinkStatus&: :44
  SIRemoteLinkDisable: :45
  SIRemoteLinkEnable: :47
  SIRemoteLinkEnableWithOptions:(kind%,speed%) :53
  SIRemoteLinkConfig:(BYREF kind%,BYREF speed%) :54

  REM The password
  SIPWIsEnabled%: :48
  SIPWSetEnabled:(password$,flag%) :49
  SIPWIsValid%:(password$) :50
  SIPWSet:(old$,new$) :51
END DECLARE
