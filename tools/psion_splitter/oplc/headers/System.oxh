REM The functions of the SYSTEM OPX in ROM, version 1.01.

REM The OPX itself
CONST KUidOpxSystem&=&1000025C
CONST KOpxSystemVersion%=$101

REM What MediaType&: gives
CONST KMediaNotPresent&=0
CONST KMediaUnknown&=1
CONST KMediaFloppy&=2
CONST KMediaHardDisk&=3
CONST KMediaCdRom&=4
CONST KMediaRam&=5
CONST KMediaFlash&=6
CONST KMediaRom&=7
CONST KMediaRemote&=8

REM What the two battery functions give
CONST KBatteryZero&=0
CONST KBatteryVeryLow&=1
CONST KBatteryLow&=2
CONST KBatteryGood&=3

REM What SetComputeMode: takes
CONST KComputeModeOn&=1
CONST KComputeModeOff&=2
CONST KComputeModeDisabled&=0

REM The bits of CaptureKey&:'s mask and modifiers
CONST KModifierAutorepeatable&=1
CONST KModifierKeypad&=2
CONST KModifierLeftAlt&=4
CONST KModifierRightAlt&=8
CONST KModifierAlt&=&10
CONST KModifierLeftCtrl&=&20
CONST KModifierRightCtrl&=&40
CONST KModifierCtrl&=&80
CONST KModifierLeftShift&=&100
CONST KModifierRightShift&=&200
CONST KModifierShift&=&400
CONST KModifierLeftFunc&=&800
CONST KModifierRightFunc&=&1000
CONST KModifierFunc&=&2000
CONST KModifierCapsLock&=&4000
CONST KModifierNumLock&=&8000
CONST KModifierScrollLock&=&10000
CONST KModifierKeyUp&=&20000
CONST KModifierSpecial&=&40000
CONST KModifierDoubleClick&=&80000
CONST KModifierPureKeycode&=&100000
CONST KAllModifiers&=&1FFFFF

REM Infrared protocols
CONST KIrmux$="Irmux"
CONST KIrTinyTP$="IrTinyTP"

DECLARE OPX SYSTEM,KUidOpxSystem&,KOpxSystemVersion%
  REM Arithmetic
  Mod&:(a&,b&) :41
  XOR&:(a&,b&) :42
  CheckUid$:(uid1&,uid2&,uid3&) :47

  REM Files and drives
  IsReadOnly&:(path$) :17
  IsHidden&:(path$) :18
  IsSystem&:(path$) :19
  SetReadOnly:(path$,flag&) :20
  SetHiddenFile:(path$,flag&) :21
  SetSystemFile:(path$,flag&) :22
  VolumeSize&:(drive&) :23
  VolumeSpaceFree&:(drive&) :24
  VolumeUniqueID&:(drive&) :25
  MediaType&:(drive&) :26
  GetFileTime:(path$,time&) :27
  SetFileTime:(path$,time&) :28

  REM The standard file dialogs
  OpenFileDialog$:(path$,uid1&,uid2&,uid3&) :75
  CreateFileDialog$:(path$) :76
  SaveAsFileDialog$:(path$,BYREF switch%) :77

  REM Resource files
  LoadRsc&:(path$) :43
  UnLoadRsc:(handle&) :44
  ReadRsc$:(handle&) :45
  ReadRscLong&:(handle&) :46

  REM Starting, finding and stopping programs
  DisplayTaskList: :29
  SetComputeMode:(flag&) :30
  RunApp&:(program$,document$,arguments$,action&) :31
  RunExe&:(name$) :32
  LogonToThread:(thread&,BYREF status&) :33
  TerminateCurrentProcess:(reason&) :34
  TerminateProcess:(process$,reason&) :35
  KillCurrentProcess:(reason&) :36
  KillProcess:(process$,reason&) :37
  EndTask&:(thread&,group&) :51
  KillTask&:(thread&,group&) :52
  GetThreadIdFromOpenDoc&:(document$,BYREF group&) :53
  GetThreadIdFromAppUid&:(uid&,BYREF group&) :54
  SetForeground: :55
  SetBackground: :56
  SetForegroundByThread&:(thread&,group&) :57
  SetBackgroundByThread&:(thread&,group&) :58
  GetNextWindowGroupName$:(thread&,BYREF group&) :59
  GetNextWindowId&:(thread&,group&) :60
  SendKeyEventToApp&:(thread&,group&,code&,scanCode&,modifiers&,repeats&) :61

  REM Keys and the pen
  SetPointerGrabOn:(window&,flag&) :48
  CaptureKey&:(code&,mask&,modifiers&) :71
  CancelCaptureKey:(handle&) :72
  SetPointerCapture:(window&,flags&) :73
  ClaimPointerGrab:(window&,flag&) :74

  REM Sound
  SetSoundEnabled:(flag&) :11
  SetSoundDriverEnabled:(flag&) :12
  SetKeyClickEnabled:(flag&) :13
  SetPointerClickEnabled:(flag&) :14
  PlaySound:(path$,volume&) :38
  PlaySoundA:(path$,volume&,BYREF status&) :39
  StopSound&: :40

  REM The screen
  BackLightOn&: :1
  SetBackLightOn:(flag&) :2
  SetBackLightOnTime:(seconds&) :3
  SetBacklightBehavior:(policy&) :4
  IsBacklightPresent&: :5
  SetDisplayContrast:(level&) :15
  MaxDisplayContrast&: :16

  REM Power, and the machine's identity
  SetAutoSwitchOffBehavior:(policy&) :6
  SetAutoSwitchOffTime:(seconds&) :7
  SetActive:(flag&) :8
  ResetAutoSwitchOffTimer: :9
  SwitchOff: :10
  MainBatteryStatus&: :69
  BackupBatteryStatus&: :70
  IsExternalPowerPresent&: :78
  MachineName$: :49
  MachineUniqueId:(BYREF high&,BYREF low&) :50

  REM Infrared
  IrDAConnectToSend&:(protocol$,port&) :62
  IrDAConnectToReceive:(protocol$,port&,BYREF status&) :63
  IrDAWrite:(data$,BYREF status&) :64
  IrDARead$: :65
  IrDAReadA:(address&,BYREF status&) :66
  IrDAWaitForDisconnect: :67
  IrDADisconnect: :68
END DECLARE
