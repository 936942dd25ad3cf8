REM The functions of the DATE OPX in ROM, version 1.01.

REM The OPX itself
CONST KUidOpxDate&=&1000025A
CONST KOpxDateVersion%=$101

REM The two kinds of clock
CONST KLCAnalogClock&=0
CONST KLCDigitalClock&=1

DECLARE OPX DATE,KUidOpxDate&,KOpxDateVersion%
  REM A time is a handle, which must be deleted after use
  DTNewDateTime&:(year&,month&,day&,hour&,minute&,second&,microsecond&) :1
  DTNow&: :17
  DTDeleteDateTime:(time&) :2

  REM Its parts
  DTYear&:(time&) :3
  DTMonth&:(time&) :4
  DTDay&:(time&) :5
  DTHour&:(time&) :6
  DTMinute&:(time&) :7
  DTSecond&:(time&) :8
  DTMicro&:(time&) :9
  DTWeekNoInYear&:(time&,newYear&,rule&) :26
  DTDayNoInYear&:(time&,newYear&) :27
  DTDayNoInWeek&:(time&) :28
  DTDaysInMonth&:(time&) :29

  REM Changing it, or the machine's clock
  DTSetYear:(time&,year&) :10
  DTSetMonth:(time&,month&) :11
  DTSetDay:(time&,day&) :12
  DTSetHour:(time&,hour&) :13
  DTSetMinute:(time&,minute&) :14
  DTSetSecond:(time&,second&) :15
  DTSetMicro:(time&,microsecond&) :16
  DTSetHomeTime:(time&) :30

  REM From one time to another
  DTDateTimeDiff:(from&,to&,BYREF year&,BYREF month&,BYREF day&,BYREF hour&,BYREF minute&,BYREF second&,BYREF microsecond&) :18
  DTYearsDiff&:(from&,to&) :19
  DTMonthsDiff&:(from&,to&) :20
  DTDaysDiff&:(from&,to&) :21
  DTHoursDiff&:(from&,to&) :22
  DTMinutesDiff&:(from&,to&) :23
  DTSecsDiff&:(from&,to&) :24
  DTMicrosDiff&:(from&,to&) :25

  REM The locale
  LCCountryCode&: :31
  LCDecimalSeparator$: :32
  LCSetClockFormat:(kind&) :33
  LCClockFormat&: :34
  LCStartOfWeek&: :35
  LCThousandsSeparator$: :36
END DECLARE
