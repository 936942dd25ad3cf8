REM The functions of the PRINTER OPX in ROM, version 1.00. Lengths are in twips.

REM The OPX itself
CONST KUidOpxPrinter&=&1000025D
CONST KOpxPrinterVersion%=$100

REM Paragraphs
CONST KLineSpacingAtLeastInTwips%=0
CONST KLineSpacingExactlyInTwips%=1
CONST KPrintLeftAlign%=0
CONST KPrintTopAlign%=0
CONST KPrintCenterAlign%=1
CONST KPrintRightAlign%=2
CONST KPrintBottomAlign%=2
CONST KPrintJustifiedAlign%=3
CONST KPrintUnspecifiedAlign%=4

REM Characters
CONST KPostureUpright%=0
CONST KPostureItalic%=1
CONST KStrokeWeightNormal%=0
CONST KStrokeWeightBold%=1
CONST KPrintPosNormal%=0
CONST KPrintPosSuperscript%=1
CONST KPrintPosSubscript%=2
CONST KUnderlineOff%=0
CONST KUnderlineOn%=1
CONST KStrikethroughOff%=0
CONST KStrikethroughOn%=1

DECLARE OPX PRINTER,KUidOpxPrinter&,KOpxPrinterVersion%
  REM The document: Send adds to its end, Insert at a position
  ResetPrinting: :27
  PrinterDocLength&: :25
  SendStringToPrinter:(text$) :1
  InsertString:(text$,position&) :2
  SendNewParaToPrinter: :3
  InsertNewPara:(position&) :4
  SendSpecialCharToPrinter:(character%) :5
  InsertSpecialChar:(character%,position&) :6
  SendBitmapToPrinter:(bitmap&) :21
  InsertBitmap:(bitmap&,position&) :22
  SendScaledBitmapToPrinter:(bitmap&,xScale&,yScale&) :23
  InsertScaledBitmap:(bitmap&,position&,xScale&,yScale&) :24
  SendRichTextToPrinter:(address&) :26
  SendBufferToPrinter:(address&) :32

  REM Paragraph formats
  SetAlignment:(alignment%) :7
  InitialiseParaFormat:(red%,green%,blue%,left&,right&,indent&,across%,down%,spacing&,spacingRule%,before&,after&,unbroken%,withNext%,newPage%,widows%,wrap%,border&,tab&) :8
  SetLocalParaFormat: :9
  SetGlobalParaFormat: :10
  RemoveSpecificParaFormat: :11

  REM Character formats
  SetFontName:(name$) :12
  SetFontHeight:(height%) :13
  SetFontPosition:(position%) :14
  SetFontWeight:(weight%) :15
  SetFontPosture:(posture%) :16
  SetFontStrikethrough:(strikethrough%) :17
  SetFontUnderline:(underline%) :18
  SetGlobalCharFormat: :19
  RemoveSpecificCharFormat: :20

  REM The standard dialogs
  PageSetupDialog: :28
  PrintPreviewDialog: :29
  PrintRangeDialog: :30
  PrintDialog: :31
END DECLARE
